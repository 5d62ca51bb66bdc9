export const RISK_LEVELS = ["LOW", "MEDIUM", "HIGH", "CRITICAL"] as const;
type RiskLevel = (typeof RISK_LEVELS)[number];

/** The score at which each level begins. A score is the largest share that an order uses of any limit. */
export const LOWEST_SCORE: Record<RiskLevel, number> = { LOW: 0, MEDIUM: 0.5, HIGH: 0.8, CRITICAL: 1 };

export function riskLevelOf(score: number): RiskLevel {
  // A score that is no number reaches no level, and must not pass for a low one.
  return RISK_LEVELS.findLast((level) => Math.max(0, score) >= LOWEST_SCORE[level]) ?? "CRITICAL";
}

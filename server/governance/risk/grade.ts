import { limitOf } from "@/server/governance/policy/evaluate";
import type { Facts } from "@/server/governance/policy/facts";
import type { Policy } from "@/server/governance/policy/policy";
import { round } from "@/server/platform/numbers";

/** Shares of NAV, by the id of the rule that limits each. */
export type Measures = Record<"order-size" | "name-cap" | "sector-cap" | "drawdown", number>;

export interface LimitUse {
  id: string;
  value: number;
  limit: number;
}

export function limitUses(
  measures: Partial<Measures>,
  policies: readonly Policy[],
  filer?: { id: string; space: string },
): LimitUse[] {
  return Object.entries(measures).flatMap(([id, value]) => {
    const limit = limitOf(policies, id, filer);
    return limit !== undefined && limit > 0 ? [{ id, value: round(value, 6), limit }] : [];
  });
}

/** The score is the largest share used of any limit. */
export function grade(uses: readonly LimitUse[]): Pick<Facts["risk"], "score" | "level"> {
  const score = round(Math.max(0, ...uses.map(({ value, limit }) => value / limit)));
  return { score, level: score < 0.5 ? "LOW" : score < 0.8 ? "MEDIUM" : score < 1 ? "HIGH" : "CRITICAL" };
}

import { round } from "@/server/platform/numbers";

/** How much each side heeds the evidence against it. */
const DISCOUNT = 0.7;
const SLOPE = 3;
const MIN_EPISODES = 20;
export const DISSENT_SPREAD = 0.3;

export type Signals = Readonly<Record<string, number | null>>;

function stanceOf(signals: Signals, forWeight: number, againstWeight: number): number {
  let score = 0;
  for (const signal of Object.values(signals)) score += (signal ?? 0) * ((signal ?? 0) > 0 ? forWeight : againstWeight);
  return round(1 / (1 + Math.exp(-SLOPE * score)));
}

export function bullStance(signals: Signals): number {
  return stanceOf(signals, 1, DISCOUNT);
}

export function bearStance(signals: Signals): number {
  return stanceOf(signals, DISCOUNT, 1);
}

/** The share of similar setups that rose, or null when there are too few to go by. */
export function anchorStance({ count, rose }: { count: number; rose: number }): number | null {
  return count < MIN_EPISODES ? null : round(rose / count);
}

export interface Disagreement {
  spread: number;
  dissent: boolean;
  /** Which of the two the anchor is closer to. */
  leaning: "bullish" | "bearish" | null;
}

export function disagreement(
  bull: number,
  bear: number,
  anchor: number | null,
  dissentAbove = DISSENT_SPREAD,
): Disagreement {
  const spread = round(bull - bear);
  const leaning = anchor === null ? null : anchor > (bull + bear) / 2 ? "bullish" : "bearish";
  return { spread, dissent: spread > dissentAbove, leaning };
}

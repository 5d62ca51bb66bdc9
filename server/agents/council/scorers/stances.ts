import { round } from "@/server/platform/numbers";
import { STANDARD, type Variant } from "./variants";

/** How much each side heeds the evidence against it. */
const DISCOUNT = 0.7;
const SLOPE = 3;
const MIN_EPISODES = 20;
/** A mean five-day return of this size reads as a stance of 73%. */
const TYPICAL_MOVE = 0.02;
export const DISSENT_SPREAD = 0.3;

export type Signals = Readonly<Record<string, number | null>>;

function logistic(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

function sidedStance(signals: Signals, side: 1 | -1, { discount = DISCOUNT, slope = SLOPE, weights }: Variant): number {
  let score = 0;
  for (const analyst in signals) {
    const signal = (signals[analyst] ?? 0) * (weights?.[analyst] ?? 1);
    score += signal * side > 0 ? signal : signal * discount;
  }
  return round(logistic(slope * score));
}

export function bullStance(signals: Signals, variant = STANDARD): number {
  return sidedStance(signals, 1, variant);
}

export function bearStance(signals: Signals, variant = STANDARD): number {
  return sidedStance(signals, -1, variant);
}

export interface Similar {
  count: number;
  rose: number;
  meanReturn?: number;
}

/** The share of similar setups that rose, or null when there are too few to go by. */
export function anchorStance({ count, rose, meanReturn = 0 }: Similar, { magnitude = 0 } = STANDARD): number | null {
  if (count < MIN_EPISODES) return null;
  return round(((1 - magnitude) * rose) / count + magnitude * logistic(meanReturn / TYPICAL_MOVE));
}

/** All that a stance is worked out from. */
export interface Setup {
  signals: Signals;
  similar: Similar;
}

/** Each scorer's stance under a variant, or null where it abstains. */
export const STANCES = {
  bull: ({ signals }, variant) => bullStance(signals, variant),
  bear: ({ signals }, variant) => bearStance(signals, variant),
  anchor: ({ similar }, variant) => anchorStance(similar, variant),
} satisfies Record<string, (setup: Setup, variant: Variant) => number | null>;

export type ScorerId = keyof typeof STANCES;

export function isScorer(id: string): id is ScorerId {
  return Object.hasOwn(STANCES, id);
}

interface Disagreement {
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

import { mean, median, standardDeviation } from "simple-statistics";
import { memoizeWeakly } from "@/server/platform/memoize";
import type { MarketView } from "./market";

export const REGIMES = ["calm-up", "volatile-up", "calm-down", "volatile-down"] as const;

export type Regime = (typeof REGIMES)[number];

export const REGIME_LABELS: Readonly<Record<Regime, string>> = {
  "calm-up": "Rising, calm",
  "volatile-up": "Rising, volatile",
  "calm-down": "Falling, calm",
  "volatile-down": "Falling, volatile",
};

const TREND_DAYS = 200;
const VOLATILITY_DAYS = 20;
const MEDIAN_DAYS = 250;
/** Windows that overlap by 19 days in 20 say nearly the same, so the median takes one a week. */
const MEDIAN_STRIDE = 5;

function isAboveMean(changes: readonly number[]): boolean {
  let level = 1;
  const levels = changes.slice(-TREND_DAYS).map((change) => (level *= 1 + change));
  return level >= mean(levels);
}

function isVolatile(changes: readonly number[]): boolean {
  const volatilities: number[] = [];
  for (let end = changes.length; end >= VOLATILITY_DAYS; end -= MEDIAN_STRIDE)
    volatilities.push(standardDeviation(changes.slice(end - VOLATILITY_DAYS, end)));
  const [today] = volatilities;
  return today !== undefined && today > median(volatilities);
}

/**
 * The benchmark above or below its 200-day mean, with volatility above or below its median of the last year.
 * A shorter history is used as far as it goes. It is worked out once for each day's view.
 */
export const regimeOf = memoizeWeakly((market: MarketView): Regime => {
  const changes = market.benchmarkChanges(MEDIAN_DAYS + VOLATILITY_DAYS);
  const trend = changes.length === 0 || isAboveMean(changes) ? "up" : "down";
  return `${isVolatile(changes) ? "volatile" : "calm"}-${trend}`;
});

import { mean, standardDeviation } from "simple-statistics";
import type { MarketView } from "@/server/trading/market/market";

/** The last closes in the shares of the data's start, oldest first, so that a split is no move. */
export function closesOf(market: MarketView, symbol: string, days: number): number[] {
  return market
    .bars(symbol)
    .last(days)
    .map(({ close, splitFactor }) => close * splitFactor);
}

/** How many standard deviations the last value lies from the mean of all. */
export function stretchOf(values: number[]): number {
  const spread = values.length < 2 ? 0 : standardDeviation(values);
  return spread < 1e-9 ? 0 : ((values.at(-1) ?? 0) - mean(values)) / spread;
}

export function percent(change: number): string {
  return `${Math.abs(change * 100).toFixed(1)}%`;
}

/** Such as "Up 4.2% in 20 days". */
export function moveWords(change: number, days: number): string {
  return `${change < 0 ? "Down" : "Up"} ${percent(change)} in ${days} days`;
}

export function stretchWords(stretch: number, from: string): string {
  return `${Math.abs(stretch).toFixed(1)} deviations ${stretch < 0 ? "below" : "above"} ${from}`;
}

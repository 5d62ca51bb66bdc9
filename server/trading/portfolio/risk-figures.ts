import { quantile, standardDeviation } from "simple-statistics";
import { barChanges } from "@/server/trading/market/figures";
import type { MarketView } from "@/server/trading/market/market";
import { TRADING_DAYS_A_YEAR } from "@/server/trading/market/rows";

const VOLATILITY_DAYS = 60;

/** Annualised, over the last 60 trading days. */
export function volatilityOf(market: MarketView, symbol: string): number {
  const changes = barChanges(market, symbol, VOLATILITY_DAYS);
  return changes.length < 2 ? 0 : standardDeviation(changes) * Math.sqrt(TRADING_DAYS_A_YEAR);
}

/** The instrument's worst day of the last year, as a change in price. */
export function worstDayOf(market: MarketView, symbol: string): { date: string; change: number } | undefined {
  const bars = market.bars(symbol).last(TRADING_DAYS_A_YEAR);
  return bars.reduce((worst, bar) => (worst && worst.change <= bar.change ? worst : bar), bars[0]);
}

/** One-day historical VaR: what these weights would have lost on each day of the last year, at two percentiles. */
export function valueAtRisk(
  market: MarketView,
  weights: ReadonlyMap<string, number>,
): { var95: number; var99: number } {
  const losses = new Array<number>(Math.min(market.session, TRADING_DAYS_A_YEAR)).fill(0);
  for (const [symbol, weight] of weights) {
    const changes = market.changes(symbol, losses.length);
    for (let day = 0; day < losses.length; day++)
      losses[day] = (losses[day] as number) - weight * (changes[day] as number);
  }
  if (losses.length === 0) return { var95: 0, var99: 0 };
  const [var95 = 0, var99 = 0] = quantile(losses, [0.95, 0.99]);
  return { var95: Math.max(0, var95), var99: Math.max(0, var99) };
}

import type { Market, MarketView } from "./market";
import type { Day } from "./rows";

/** The instruments that have a bar of the last trading day known on this day. */
export function tradedOn(market: Market, day: Day): string[] {
  const view = market.asOf(day);
  const last = view.sessions(2).findLast((session) => session <= market.lastClosed);
  return market.symbols.filter((symbol) => last && view.bars(symbol).latest()?.date === last);
}

/** The change in price over so many trading days, through any split. Null without that much history. */
export function changeOver(market: MarketView, symbol: string, days: number): number | null {
  const bars = market.bars(symbol);
  const [now, then] = [bars.latest(), bars.latest(days)];
  return now && then ? (now.close * now.splitFactor) / (then.close * then.splitFactor) - 1 : null;
}

/** The change in value over each of an instrument's last bars, oldest first. */
export function barChanges(market: MarketView, symbol: string, count: number): number[] {
  return market
    .bars(symbol)
    .last(count)
    .map(({ change }) => change);
}

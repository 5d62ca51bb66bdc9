import { nextTradingDay } from "@/server/trading/market/calendar";
import type { Bar, MarketData } from "@/server/trading/market/rows";
import { barsOnly } from "@/server/trading/market/rows";

export function tradingDaysFrom(start: string, count: number): string[] {
  const days = [nextTradingDay(start)];
  while (days.length < count) days.push(nextTradingDay(days.at(-1) as string));
  return days;
}

interface FlatMarket {
  /** Each symbol's sector. */
  sectors?: Record<string, string>;
  days?: number;
  /** A price, or parts of a bar, for the days that differ from a flat 100. `day` counts from 0. */
  bar?(symbol: string, day: number): number | Partial<Bar> | undefined;
}

/** A market at a flat 100 with no limit on volume, from the first trading day of 2021. */
export function flatMarket({ sectors = { AAA: "One", BBB: "Two" }, days = 80, bar }: FlatMarket = {}): MarketData {
  const symbols = Object.keys(sectors).sort();
  const bars = tradingDaysFrom("2021-01-01", days).flatMap((date, day) =>
    symbols.map((symbol) => {
      const given = bar?.(symbol, day) ?? 100;
      const price = typeof given === "number" ? given : (given.close ?? 100);
      const flat = { date, symbol, open: price, high: price, low: price, close: price, volume: null };
      return typeof given === "number" ? flat : { ...flat, ...given };
    }),
  );
  const instruments = symbols.map((symbol) => ({ symbol, name: symbol, sector: sectors[symbol] ?? null }));
  return { ...barsOnly(bars), instruments };
}

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isTradingDay } from "@/server/trading/market/calendar";
import { looksLikeSplit } from "@/server/trading/market/split-jump";
import { fictionalCompany } from "./names";
import { simulateMarket } from "./simulate";

const BASE = { symbols: 3, start: "2020-01-01", days: 100, seed: 1, edge: 1 };

test("a seed gives one market, and another seed another", () => {
  expect(simulateMarket(BASE)).toEqual(simulateMarket(BASE));
  expect(simulateMarket({ ...BASE, seed: 2 }).bars).not.toEqual(simulateMarket(BASE).bars);
});

test("more days never change earlier ones", async () => {
  const run = fc.record({ seed: fc.nat(), days: fc.integer({ min: 1, max: 200 }), edge: fc.constantFrom(0, 1, 2) });
  const beginsTheLongerRun = (options) => {
    const short = simulateMarket({ ...BASE, ...options });
    const long = simulateMarket({ ...BASE, ...options, days: options.days + 70 });
    const last = short.bars.at(-1).date;
    for (const [list, rows] of Object.entries(long)) {
      expect(rows.filter((row) => (row.knownAt ?? row.date ?? last) <= last)).toEqual(short[list]);
    }
  };
  await fc.assert(fc.property(run, beginsTheLongerRun), { seed: 1, numRuns: 10 });
});

test("the first day already has the history that analysts need", () => {
  const { bars, fundamentals, earnings, macro } = simulateMarket({ ...BASE, days: 1 });
  expect(bars.map((bar) => `${bar.date} ${bar.symbol}`)).toContain("2020-01-02 SPY");
  expect(fundamentals).toHaveLength(2 * BASE.symbols);
  expect(earnings.length).toBeGreaterThanOrEqual(8 * BASE.symbols);
  const series = ["cpi", "fed_funds", "unemployment", "ust_10y", "ust_2y", "vix"];
  expect([...new Set(macro.map((point) => point.series))].sort()).toEqual(series);
});

test.each([0, 1])("at edge %d, thirty years of prices stay in range and jump only at listed splits", (edge) => {
  const { bars, actions } = simulateMarket({ ...BASE, symbols: 6, days: 7560, edge });
  const isSound = ({ date, open, high, low, close, volume }) =>
    isTradingDay(date) &&
    low > 5 &&
    low <= Math.min(open, close) &&
    Math.max(open, close) <= high &&
    high < 2500 &&
    volume > 1e4;
  expect(bars.filter((bar) => !isSound(bar))).toEqual([]);

  const jumps = bars.filter((bar, index) => index >= 7 && Math.abs(Math.log(bar.open / bars[index - 7].close)) > 0.4);
  const splits = actions.filter((action) => action.type === "split");
  expect(splits.length).toBeGreaterThan(0);
  expect(jumps.map((bar) => looksLikeSplit(bars[bars.indexOf(bar) - 7].close, bar.open))).toEqual(
    splits.map((split) => split.value),
  );
  expect(actions.length - splits.length).toBeGreaterThan(100);
});

test("a thousand companies have a thousand tickers", () => {
  expect(new Set(Array.from({ length: 1000 }, (_, index) => fictionalCompany(index).symbol)).size).toBe(1000);
});

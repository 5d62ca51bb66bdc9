import { expect, test } from "vitest";
import { flatMarket } from "@/server/testing/market";
import { Market } from "@/server/trading/market/market";
import { valueAtRisk, volatilityOf, worstDayOf } from "./risk-figures";

// AAA falls 20% and recovers, over and over. BBB does the same a day later.
const data = flatMarket({ days: 300, bar: (symbol, day) => ((day + (symbol === "AAA" ? 0 : 1)) % 2 ? 80 : 100) });
const today = (marketData) => new Market(marketData).asOf("2030-01-01");

test("VaR is the loss on the bad days, and counts holdings that offset each other", () => {
  expect(valueAtRisk(today(data), new Map([["AAA", 0.5]])).var95).toBeCloseTo(0.1, 10);
  expect(
    valueAtRisk(
      today(data),
      new Map([
        ["AAA", 0.5],
        ["BBB", 0.5],
      ]),
    ),
  ).toEqual({ var95: 0, var99: 0 });
});

test("a missing bar does not shift one instrument's days against another's", () => {
  const gap = data.bars.at(-41);
  const bars = data.bars.filter((bar) => bar !== gap);
  expect(
    valueAtRisk(
      today({ ...data, bars }),
      new Map([
        ["AAA", 0.5],
        ["BBB", 0.5],
      ]),
    ).var95,
  ).toBe(0);
});

test("a listed split is no loss and no volatility", () => {
  const halved = flatMarket({ bar: (_, day) => (day < 70 ? 100 : 50) });
  const market = today({
    ...halved,
    actions: [{ date: halved.bars[140].date, symbol: "AAA", type: "split", value: 2 }],
  });
  expect([volatilityOf(market, "AAA"), worstDayOf(market, "AAA").change, worstDayOf(market, "BBB").change]).toEqual([
    0, 0, -0.5,
  ]);
});

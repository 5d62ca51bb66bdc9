import { expect, test } from "vitest";
import { flatMarket } from "@/server/testing/market";
import { Market } from "./market";
import { regimeOf } from "./regime";

test.each([
  ["calm-up", 1, 0.1],
  ["volatile-up", 1, 8],
  ["calm-down", -1, 0.1],
  ["volatile-down", -1, 8],
])("%s, read from the benchmark or else from all instruments", (regime, trend, lateSwing) => {
  const price = (day: number) => 1000 * 1.002 ** (trend * day) * (1 + ((day % 2) * (day < 270 ? 2 : lateSwing)) / 100);
  const withBenchmark = flatMarket({
    sectors: { AAA: "", SPY: "" },
    days: 300,
    bar: (symbol, day) => (symbol === "SPY" ? price(day) : 100),
  });
  for (const data of [withBenchmark, flatMarket({ days: 300, bar: (_, day) => price(day) })])
    expect(regimeOf(new Market(data).asOf("2030-01-01"))).toBe(regime);
});

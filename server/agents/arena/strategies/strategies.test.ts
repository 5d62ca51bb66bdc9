import { expect, test } from "vitest";
import { flatMarket } from "@/server/testing/market";
import { Market } from "@/server/trading/market/market";
import { STRATEGIES } from "./all";

const LAST = 79;
const wave = (day) => 100 + 3 * Math.sin(day);

function callsOf(id, { bar = undefined, weights = [], surprise = undefined }) {
  const data = flatMarket({ sectors: { AAA: "One", BBB: "One" }, bar });
  const { date } = data.bars.at(-1);
  if (surprise) data.earnings.push({ symbol: "AAA", date, knownAt: date, epsEstimate: 1, epsActual: 1 + surprise });
  const scene = {
    symbol: "AAA",
    market: new Market(data).asOf(date),
    traded: () => ["AAA", "BBB"],
    weights: new Map(weights),
  };
  return STRATEGIES.find((strategy) => strategy.id === id)
    .evaluate(scene)
    .map(({ option, symbol }) => `${option} ${symbol}`);
}

test.each([
  ["momentum", { bar: (_, day) => 100 + day }, ["buy AAA"]],
  ["momentum", { bar: (_, day) => 200 - day }, ["sell AAA"]],
  ["momentum", {}, ["hold AAA"]],
  ["mean-reversion", { bar: (_, day) => (day === LAST ? 90 : wave(day)) }, ["buy AAA"]],
  ["mean-reversion", { bar: (_, day) => (day === LAST ? 110 : wave(day)) }, ["sell AAA"]],
  ["mean-reversion", {}, []],
  ["pairs", { bar: (symbol, day) => wave(day) - (symbol === "AAA" && day === LAST ? 5 : 0) }, ["buy AAA", "sell BBB"]],
  ["pairs", { bar: (_, day) => wave(day) }, []],
  ["event-driven", { surprise: 0.1 }, ["buy AAA"]],
  ["event-driven", { surprise: -0.1 }, ["sell AAA"]],
  ["event-driven", {}, []],
  [
    "rebalancing",
    {
      weights: [
        ["AAA", 0.02],
        ["BBB", 0.12],
      ],
    },
    ["buy AAA", "sell BBB"],
  ],
  ["defensive", { bar: (_, day) => (day === LAST ? 85 : 100) }, ["sell AAA"]],
  ["defensive", { bar: (_, day) => 100 + 5 * (day % 2) }, ["hold AAA"]],
])("%s, case %#", (id, scene, calls) => {
  expect(callsOf(id, scene)).toEqual(calls);
});

import * as fc from "fast-check";
import { linearRegression } from "simple-statistics";
import { expect, test } from "vitest";
import { GateChecked } from "@/server/governance/gates/events";
import { Simulated } from "@/server/governance/risk/outlook";
import { simulatedCouncil } from "@/server/testing/autonomy/desks";
import { defaultPolicy, testDesk } from "@/server/testing/desk";
import { attributionWith, PAIRS } from "@/server/testing/learning/studies";
import { flatMarket } from "@/server/testing/market";
import { sum } from "@/server/trading/money";
import { GraphUpdated, TradeAttributed } from "./events";
import { simulateOutlook } from "./monte-carlo";
import { fitBlocks, noMoments, observe, posterior } from "./regression";

test("with an edge in two signals, those two rank first and the rest are seldom taken for real", () => {
  const runs = PAIRS.map((pair, index) => attributionWith(pair, index + 1, { symbols: 12 }));
  expect(runs.filter(({ ranksFirst }) => ranksFirst).length).toBeGreaterThanOrEqual(9);
  expect(runs.flatMap(({ mistaken }) => mistaken).length).toBeLessThanOrEqual(4);
});

test("the fit over blocks is ordinary least squares", async () => {
  const point = fc.tuple(fc.integer({ min: -50, max: 50 }), fc.integer({ min: -50, max: 50 }));
  const property = fc.property(fc.uniqueArray(point, { minLength: 12, selector: ([x]) => x }), (points) => {
    const blocks = Array.from({ length: 6 }, () => noMoments(1));
    for (const [index, [x, y]] of points.entries()) observe(blocks[index % 6], [x], y);
    expect(fitBlocks(blocks)[1].mean).toBeCloseTo(linearRegression(points).m, 2);
  });
  await fc.assert(property, { seed: 1 });
});

test("a belief moves toward the evidence by their relative precision", () => {
  const { mean, sd } = posterior({ mean: 0, sd: 2 }, { mean: 10, sd: 1 });
  expect([mean, sd ** 2]).toEqual([8, expect.closeTo(0.8)]);
});

const prospect = { seed: 1, drifts: [{ mean: 0.01, sd: 0 }], changes: [-0.02, 0.02], held: 0, traded: 4000, costs: 6 };

test("the runner scores no order, half and all, the same way for the same seed", () => {
  const { actions, fan } = simulateOutlook(prospect);
  expect(actions).toMatchObject({ none: { expected: 0, tailLoss: 0 }, half: { expected: 17 }, full: { expected: 34 } });
  // The worst paths fall on four or five days of the five.
  expect(actions.full.tailLoss).toBeGreaterThan(200);
  expect(actions.full.tailLoss).toBeLessThan(360);
  expect(fan.at(-1)[4] - fan.at(-1)[0]).toBeGreaterThan(fan[0][4] - fan[0][0]);
  expect(simulateOutlook(prospect)).toEqual({ actions, fan });
});

test("doubt about an effect widens the tail, and selling out leaves only the costs", () => {
  const doubtful = simulateOutlook({ ...prospect, drifts: [{ mean: 0.01, sd: 0.1 }] });
  expect(doubtful.actions.full.tailLoss).toBeGreaterThan(2 * simulateOutlook(prospect).actions.full.tailLoss);
  expect(simulateOutlook({ ...prospect, held: 4000, traded: -4000 }).actions.full).toEqual({
    expected: -6,
    tailLoss: 6,
  });
});

const TAIL_RULE = "rules: [{ id: tail, effect: deny, when: outlook.tailLoss > 200 }]";
const choppy = flatMarket({ bar: (_, day) => (day % 2 ? 103 : 100) });

test("a policy can deny on the tail loss, and the simulation is among the verdict's causes", async () => {
  const t = await testDesk({ data: choppy, policy: defaultPolicy(TAIL_RULE) });
  expect(await t.ending(await t.file("buy", 10))).toBeUndefined();
  const events = await t.events(await t.file("buy", 40, "BBB"));
  const [simulated, verdict] = [events.find(Simulated.is), events.find(GateChecked.is)];
  expect(verdict.causedBy).toContain(simulated.seq);
  expect(verdict.payload.checks.at(-1)).toMatchObject({
    id: "tail",
    verdict: "deny",
    value: simulated.payload.actions.full.tailLoss,
  });
});

test("with no simulation, the whole order counts as its tail loss", async () => {
  const t = await testDesk({
    policy: defaultPolicy(TAIL_RULE),
    agents: (all) => all.filter(({ id }) => id !== "attribution"),
  });
  expect((await t.ending(await t.file("buy", 3))).result).toBe("denied");
});

test("on a desk, the graph feeds the runner, and each closed trade's parts add up to its result", async () => {
  const t = await simulatedCouncil({ seed: 1, symbols: 5, days: 330 });
  await t.step(329);
  expect((await t.payloads(GraphUpdated)).at(-1).setups).toBeGreaterThan(1500);
  expect((await t.payloads(Simulated)).at(-1).usesSignals).toBe(true);
  const trades = await t.payloads(TradeAttributed);
  expect(Object.values(trades.at(-1).bySignal).some((part) => Number(part) !== 0)).toBe(true);
  for (const { bySignal, unexplained, profit } of trades)
    expect(sum([...Object.values(bySignal), unexplained]).toFixed(2)).toBe(profit);
});

test("a round trip's result is its cash flow, after fees", async () => {
  const t = await testDesk({ data: flatMarket({ bar: (_, day) => (day < 62 ? 100 : 110) }) });
  await t.file("buy", 10);
  await t.step(2);
  await t.file("sell", 4);
  await t.step();
  expect(await t.payloads(TradeAttributed)).toEqual([]);
  await t.file("sell", 6);
  await t.step();
  expect(await t.payloads(TradeAttributed)).toMatchObject([{ symbol: "AAA", profit: "97.90", unexplained: "97.90" }]);
});

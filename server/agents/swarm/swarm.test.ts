import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { Polled, Resolved } from "@/server/consensus/events";
import { deskWideControls } from "@/server/governance/controls/controls";
import { TEMPLATES } from "@/server/orchestrator/desks/templates";
import { defaultPolicy, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { signal, verifiedSteps } from "@/server/testing/voting-desks";
import { Intent } from "@/server/transactions/outcomes";
import { differenceFrom } from "./audit-agent";
import { Audited, SignalAssessed, ToolCalled } from "./events";
import { veto } from "./risk-agent";

afterEach(() => vi.restoreAllMocks());

const swarm = (options = {}) => testDesk({ council: true, config: { template: "swarm" }, ...options });
const ruled = (effect) =>
  defaultPolicy(`rules: [{ id: large, effect: ${effect}, when: "order.notional > 3000.0", message: Too large. }]`);
const findings = async (t, decision) => (await t.payloads(Audited, decision)).map(({ finding }) => finding);
/** AAA climbs, so the trend and breakout traders buy while the contrarian holds. */
const rising = flatMarket({ bar: (symbol, day) => (symbol === "AAA" ? 100 + Math.max(0, day - 40) : 100) });
const firstVote = async (t) => (await t.events()).filter(Polled.is).find(({ subject }) => subject === "AAA");

test("the traders' vote becomes a signal, passes its own vote, fills and is audited", async () => {
  const t = await swarm({ data: rising });
  const { decision, payload } = await firstVote(t);
  await t.step();
  expect(payload.ballots.map(({ option }) => option)).toEqual(["buy", "buy", "hold"]);
  expect((await t.payloads(ToolCalled, decision)).map(({ tool }) => tool)).toEqual(["get_portfolio", "place_order"]);
  expect([(await t.ending(decision)).result, await findings(t, decision)]).toEqual([
    "filled",
    ["fill-matches", "ended"],
  ]);
  expect(await verifiedSteps(t, decision)).toEqual(expect.arrayContaining(["Count", "Veto", "Consensus", "Intent"]));
});

test("a policy can ask for unanimity", async () => {
  const t = await swarm({ data: rising, policy: defaultPolicy("settings: { swarm.voting: unanimous }") });
  expect([(await firstVote(t)).payload.result, await t.payloads(Intent)]).toEqual(["DEADLOCKED", []]);
});

test("a model's vote after the deadline is recorded and not counted", async () => {
  const output = { option: "sell", confidence: 1, reason: "Overdone" };
  const model = { id: "mock", councillors: ["reasoner"], consult: () => sleep(1_100, { output, publish: [] }) };
  const { build } = TEMPLATES.swarm;
  vi.spyOn(TEMPLATES.swarm, "build").mockImplementation((gate, around) => build(gate, { ...around, model }));
  const policy = defaultPolicy("settings: { swarm.deadline-seconds: 1 }");
  const t = await swarm({ data: rising, policy });
  const { payload, decision } = await firstVote(t);
  expect([payload.winner, payload.ballots.at(-1)]).toMatchObject([
    "buy",
    { voter: "reasoner", option: "sell", late: true, weight: 0 },
  ]);
  expect(await verifiedSteps(t, decision, policy)).toContain("Count");
});

test("a denial is audited, and the same signal then loses its vote", async () => {
  const t = await swarm({ policy: ruled("deny") });
  const denied = await signal(t, { side: "buy" });
  expect((await t.payloads(SignalAssessed, denied))[0]).toMatchObject({
    vetoed: false,
    violations: [{ rule: "policy" }],
  });
  expect([(await t.ending(denied)).result, await findings(t, denied)]).toEqual(["denied", ["refused"]]);
  expect((await t.ending(await signal(t, { side: "buy" }))).result).toBe("outvoted");
});

test("revise sends the signal back through analysis and the vote", async () => {
  const t = await swarm({ policy: ruled("revise") });
  const decision = await signal(t, { side: "buy", quantity: 40 });
  await t.step();
  expect((await t.payloads(Intent, decision)).map(({ action, revision }) => [action.quantity, revision])).toEqual([
    ["40", 0],
    ["20", 1],
  ]);
  expect([(await t.payloads(Resolved, decision)).length, (await t.ending(decision)).result]).toEqual([2, "filled"]);
  expect(await verifiedSteps(t, decision, ruled("revise"))).toContain("Intent");
});

test("halt trips the circuit breaker", async () => {
  const t = await swarm({ policy: ruled("halt") });
  expect((await t.ending(await signal(t, { side: "buy" }))).result).toBe("halted");
  expect(deskWideControls(t.desk.state)).toMatchObject([{ mode: "halt" }]);
});

test("one ballot is too few", async () => {
  const t = await swarm();
  for (const agent of ["swarm-risk", "swarm-audit"])
    await t.send({ do: "set-level", agent, level: -1, granted: false, reason: "For a test" });
  expect([(await t.ending(await signal(t, { side: "buy" }))).result, await t.payloads(Intent)]).toEqual([
    "no-quorum",
    [],
  ]);
});

test("a buy past the position limit is vetoed before any vote", async () => {
  const t = await swarm();
  const decision = await signal(t, { side: "buy", quantity: 99 });
  expect([(await t.ending(decision)).reason, await t.payloads(Resolved), await findings(t, decision)]).toEqual([
    expect.stringContaining("10.1% of NAV"),
    [],
    ["refused"],
  ]);
});

test("the veto names every rule that a buy breaks, and never blocks an exit", () => {
  const dire = { weightAfter: 0.5, drawdown: 0.15, losingStreak: 3, daysSinceLoss: 0, isInvested: true };
  expect(veto({ ...dire, side: "buy" }).map(({ rule }) => rule)).toEqual([
    "position-limit",
    "losing-streak",
    "drawdown",
  ]);
  expect(veto({ ...dire, side: "sell" })).toEqual([]);
  expect(veto({ ...dire, side: "buy", weightAfter: 0.04, daysSinceLoss: 20, isInvested: false })).toEqual([]);
});

test("a fill differs from its intent by its side, its quantity or its price", () => {
  const intent = { symbol: "AAA", side: "buy", quantity: "10", limitPrice: "102" };
  const fill = { symbol: "AAA", side: "buy", price: "102" };
  expect(differenceFrom(intent, fill, "10")).toBeUndefined();
  expect(differenceFrom(intent, { ...fill, side: "sell" }, "10")).toContain("to buy AAA");
  expect(differenceFrom(intent, fill, "11")).toContain("11 shares");
  expect(differenceFrom(intent, { ...fill, price: "102.01" }, "10")).toContain("beyond the limit");
});

test("a sale that the policy forbids is not filed, and so costs no level", async () => {
  const data = flatMarket({ bar: (symbol, day) => (symbol === "AAA" ? 100 - 3 * Math.max(0, day - 61) : 100) });
  const t = await swarm({
    data,
    policy: defaultPolicy(`rules: [{ id: keep, effect: deny, when: order.side == "sell" }]`),
  });
  await t.file("buy", 10);
  await t.step(15);
  expect((await t.payloads(Polled)).map(({ winner }) => winner)).toContain("sell");
  expect((await t.payloads(Intent)).filter(({ action }) => action.side === "sell")).toEqual([]);
});

import { afterEach, expect, test, vi } from "vitest";
import { Polled } from "@/server/consensus/events";
import { openRequests } from "@/server/governance/approvals/requests";
import { trustOf } from "@/server/governance/trust/trust";
import { verifyDecision } from "@/server/observability/replay/verify";
import { arenaOf } from "@/server/orchestrator/desks/arena";
import { TEMPLATES } from "@/server/orchestrator/desks/templates";
import { defaultPolicy, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { historyOf, signal, verifiedSteps } from "@/server/testing/voting-desks";
import { OrderFilled } from "@/server/trading/orders/events";
import { book } from "@/server/trading/portfolio/book";
import { Intent } from "@/server/transactions/outcomes";
import { scoreTrade } from "./attestor";
import { Attested, Graded, Triaged } from "./events";
import { campOf } from "./votes";

afterEach(() => vi.restoreAllMocks());

const disposition = { riskAppetite: 0, suits: { request: 1 } };
const strategy = (id, evaluate, more = {}) => ({ id, role: id, disposition, evaluate, ...more });
const call = (symbol, option) => ({ symbol, option, confidence: 0.8, reason: "For a test" });
const always = (id, votes, more?) =>
  strategy(id, () => Object.entries(votes).map(([symbol, option]) => call(symbol, option)), more);
const broken = strategy("broken", () => {
  throw new Error("No data");
});

function arena(strategies, { model = undefined, ...options } = {}) {
  const { build } = arenaOf(strategies);
  vi.spyOn(TEMPLATES.arena, "build").mockImplementation((gate, around) => build(gate, { ...around, model }));
  return testDesk({ council: true, ...options, config: { template: "arena", ...options.config } });
}

const split = [always("keen", { AAA: "buy", BBB: "buy" }), always("wary", { AAA: "hold" })];
const answer = (t, choice) => {
  const [{ ref }] = openRequests(t.desk.state);
  return t.send({ do: "answer", request: ref.seq, shown: ref.hash, by: "operator", choice });
};
const fills = async (t) =>
  (await t.payloads(OrderFilled)).map(({ side, quantity, symbol }) => `${side} ${quantity} ${symbol}`);

test("the quantity is the winners' mean by routing score", () => {
  const votes = [
    ["a", "buy", "50"],
    ["b", "buy", "30"],
    ["c", "sell", "900"],
  ].map(([voter, option, quantity]) => ({ ...call("AAA", option), voter, quantity }));
  expect(campOf("buy", votes, { a: 0.8, b: 0.4, c: 1 })).toMatchObject({ voted: "43", backers: ["a", "b"] });
});

test("triage records each signal, leaves out those with no data, and takes a model's pick", async () => {
  const model = { councillors: ["triage"], consult: async () => ({ output: { strategies: ["picked"] }, publish: [] }) };
  const unsuited = { disposition: { riskAppetite: 0, suits: { request: 0.4 } } };
  const t = await arena([always("picked", {}, unsuited), always("passed", { AAA: "buy" }, unsuited)], { model });
  const run = await signal(t);
  const nothing = { trust: null, similar: null, regime: null, peers: null };
  expect((await t.payloads(Triaged, run))[0].routes).toEqual([
    { strategy: "picked", signals: { ...nothing, fit: 0.4, model: 1 }, score: 0.7, selected: true },
    { strategy: "passed", signals: { ...nothing, fit: 0.4, model: 0 }, score: 0.2, selected: false },
  ]);
  expect((await t.payloads(Polled, run))[0].result).toBe("NO_VOTERS");
});

test("a deadlock waits for a person, through a restart, while another instrument of the run trades", async () => {
  const t = await arena(split);
  const run = await signal(t);
  const [tied, branch] = (await t.events()).filter(Graded.is);
  expect([tied.payload.level, tied.decision, branch.payload.level, branch.decision]).toEqual([
    "HIGH",
    run,
    "LOW",
    branch.seq,
  ]);
  expect((await t.payloads(Intent)).map(({ action }) => action.symbol)).toEqual(["BBB"]);
  await t.restart();
  expect([t.desk.isHeld, await t.ending(run), openRequests(t.desk.state)[0].options]).toEqual([
    true,
    undefined,
    ["Buy 19", "Reject"],
  ]);

  await answer(t, "Buy 19");
  await t.step();
  expect((await fills(t)).sort()).toEqual(["buy 19 AAA", "buy 19 BBB"]);
  for (const decision of [run, branch.seq])
    expect(await verifiedSteps(t, decision)).toEqual(expect.arrayContaining(["Routing", "Count", "Size", "Intent"]));
  const forged = (await historyOf(t, run)).map((event) =>
    Polled.is(event) ? { ...event, payload: { ...event.payload, winner: "sell" } } : event,
  );
  expect(verifyDecision(forged, () => defaultPolicy())).toMatchObject({ match: false, difference: { step: "Count" } });
});

test.each([
  ["rejected", "rejected-by-person", (t) => answer(t, "Reject")],
  ["left until the next day", "expired", (t) => t.step()],
  [
    "answered after its 15 minutes",
    "expired",
    (t) => Object.assign(t.clock, { now: t.clock.now + 900_000 }) && answer(t, "Buy 19"),
  ],
])("a deadlock that is %s trades nothing", async (_, result, act) => {
  const t = await arena(split);
  const run = await signal(t);
  await act(t);
  expect([(await t.ending(run)).result, await t.payloads(Intent, run), t.desk.isHeld]).toEqual([result, [], false]);
});

test.each([
  ["approve", "filled"],
  ["reject", "rejected-by-person"],
])("a stand-in set to %s answers a deadlock", async (escalations, result) => {
  const t = await arena(split, { config: { standIn: { escalations, until: null } } });
  const run = await signal(t);
  await t.step();
  expect((await t.ending(run)).result).toBe(result);
});

test("a huge first order on an empty book is high risk, and waits for approval", async () => {
  const t = await arena([strategy("reckless", () => [{ ...call("AAA", "buy"), size: 0.23 }])]);
  const run = await signal(t);
  expect((await t.payloads(Graded, run))[0]).toMatchObject({ level: "HIGH", sides: [{ notional: "22950.00" }] });
  expect(openRequests(t.desk.state)[0].detail.reasons.map(({ id }) => id)).toContain("arena-risk");
});

test("a strategy that throws or times out is recorded as failed, and the rest go on", async () => {
  const slow = (id, timeoutMs, consult) => ({ id, role: id, disposition, timeoutMs, consult });
  const t = await arena([
    broken,
    slow("stuck", 20, () => new Promise(() => {})),
    slow("sound", 60_000, async () => [call("AAA", "buy")]),
  ]);
  const run = await signal(t);
  expect((await t.payloads(Polled, run))[0]).toMatchObject({
    winner: "buy",
    failures: { broken: "No data", stuck: "It timed out after 0.02 s" },
  });
  await t.step();
  expect(await fills(t)).toEqual(["buy 19 AAA"]);
  expect(await verifiedSteps(t, run)).toContain("Size");
});

test("if all fail, the run fails and nothing is filed", async () => {
  const t = await arena([broken]);
  expect([(await t.ending(await signal(t))).result, await t.payloads(Intent)]).toEqual(["agent-failed", []]);
});

test("the desk takes a key once, and names an instrument that it lacks", async () => {
  const t = await arena(split);
  await signal(t, { key: "same", symbol: "aaa" });
  await t.restart();
  await expect(signal(t, { key: "same" })).rejects.toThrow("already published");
  await expect(signal(t, { symbol: "ZZZ" })).rejects.toThrow("no price for ZZZ");
  expect(await t.payloads(Triaged)).toHaveLength(1);
});

test("realised profit is attested to those who voted for the trade, and moves their trust and routing", async () => {
  const whenHeld =
    (held, otherwise) =>
    ({ weights }) =>
      [weights.has("AAA") ? held : otherwise].flatMap((option) => (option ? call("AAA", option) : []));
  const strategies = [
    strategy("first", whenHeld(null, "buy")),
    strategy("second", whenHeld(null, "buy")),
    strategy("seller", whenHeld("sell", null)),
    always("idle", {}),
  ];
  const t = await arena(strategies, {
    data: flatMarket({ bar: (symbol, day) => (symbol === "AAA" && day > 61 ? 110 : 100) }),
  });
  await signal(t);
  await t.step(2);
  await signal(t);
  await t.step();
  const [{ profit, backers }] = await t.payloads(Attested);
  expect([profit, Number(profit) > 180]).toEqual([t.desk.state.read(book).realised, true]);
  expect(backers.map(({ strategy: id, scores }) => [id, scores.timing]).sort()).toEqual([
    ["first", 1],
    ["second", 1],
    ["seller", 1],
  ]);
  expect([trustOf("first", t.desk.state) > 0.5, trustOf("idle", t.desk.state)]).toEqual([true, 0.5]);

  const { score } = backers.find(({ strategy: id }) => id === "first");
  const [first, , , idle] = (await t.payloads(Triaged, await signal(t)))[0].routes;
  expect([first.signals, idle.signals]).toMatchObject([
    { similar: score, peers: score },
    { trust: null, similar: null, peers: null },
  ]);
});

test("buying at the top before a deep fall scores nothing", () => {
  expect(scoreTrade("buy", -0.25, [100, 90, 75])).toEqual({ scores: { return: 0, timing: 0, risk: 0 }, score: 0 });
});

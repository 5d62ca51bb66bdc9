import { beforeAll, expect, test } from "vitest";
import { GateChecked } from "@/server/governance/gates/events";
import { councilPolicy, testDesk } from "@/server/testing/desk";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { withLever } from "./changes";
import { smallestFlip } from "./levers";
import { rerun } from "./rerun";
import { verifyDecision } from "./verify";
import { hypotheticalEvents } from "./what-if";

const policy = councilPolicy();
const known = (version) => (version === policy.version ? policy : undefined);
const decisions = new Map();
const having = (...types) =>
  [...decisions.values()].filter((events) => types.every((type) => events.some((event) => event.type === type)));

beforeAll(async () => {
  const data = simulateMarket({ symbols: 8, start: "2020-01-02", days: 200, seed: 3, edge: 1 });
  const config = { standIn: { escalations: "approve", until: null }, mode: "two-phase" };
  const desk = await testDesk({ data, policy, council: true, config, firstDay: 40 });
  await desk.step(120);
  for (const event of await desk.events()) {
    if (event.decision !== null) decisions.getOrInsert(event.decision, []).push(event);
  }
});

test("every decision of a run matches, traded or not", () => {
  expect(having("order.filled").length).toBeGreaterThan(5);
  expect([...decisions.values()].map((events) => verifyDecision(events, known)).filter(({ match }) => !match)).toEqual(
    [],
  );
  expect(verifyDecision(having("order.filled")[0], known).steps.map(({ step }) => step)).toEqual([
    ...["Signals", "Stances", "Dissent", "Proposal", "Votes", "Consensus", "Size", "Intent", "Gates"],
    ...["Approval request", "Order"],
  ]);
});

test.each([
  ["research.merged", "Signals", "technical", (payload) => Object.assign(payload.signals, { technical: 0.123 })],
  ["intelligence.scored", "Stances", "stance", (payload) => Object.assign(payload, { stance: 0.123 })],
  ["intelligence.view", "Dissent", "dissent", (payload) => Object.assign(payload, { dissent: !payload.dissent })],
  ["plan.made", "Proposal", "kind", (payload) => Object.assign(payload.recalled.entry, { value: 1 })],
  ["consensus.voted", "Votes", "choice", (payload) => Object.assign(payload, { choice: "challenge" })],
  ["consensus.resolved", "Consensus", "bull.weight", (payload) => Object.assign(payload.ballots[0], { trust: 0.9 })],
  ["plan.sized", "Size", "quantity", (payload) => Object.assign(payload, { quantity: "9999" })],
  ["plan.sized", "Size", "basis.lastPrice", (payload) => Object.assign(payload.basis, { lastPrice: 1 })],
  ["outcome.intent", "Intent", "action.quantity", (payload) => Object.assign(payload.action, { quantity: "9999" })],
  ["gate.checked", "Gates", "verdict", (payload) => Object.assign(payload, { verdict: "allow" })],
  ["gate.checked", "Gates", "order.quantity", (payload) => Object.assign(payload.order.facts.order, { quantity: 0.5 })],
  [
    "gate.checked",
    "Gates",
    "checks.autonomy.value",
    (payload) => Object.assign(payload.order.facts.order, { recentNotional: 1 }),
  ],
  ["gate.checked", "Gates", "policy version other", (payload) => Object.assign(payload, { policyVersion: "other" })],
  ["gate.checked", "Gates", "payload", (payload) => Object.assign(payload, { checks: "none" })],
  [
    "request.opened",
    "Approval request",
    "terms.quantity",
    (payload) => Object.assign(payload.detail.terms, { quantity: "0.5" }),
  ],
  ["request.closed", "Order", "objection", (payload) => Object.assign(payload, { state: "rejected" })],
  ["order.stored", "Order", "quantity", (payload) => Object.assign(payload, { quantity: "9999" })],
])("an edited %s fails at %s, naming %s", (type, step, field, edit) => {
  const events = structuredClone(having("order.filled")[0]);
  edit(events.find((event) => event.type === type).payload);
  expect(verifyDecision(events, known)).toMatchObject({
    match: false,
    difference: { step, message: expect.stringContaining(field) },
  });
});

test("an order with no check at sending does not match", () => {
  const events = having("order.filled")[0].filter(({ payload }) => payload.stage !== "send");
  expect(verifyDecision(events, known).difference.step).toBe("Order");
});

test("a what-if that changes nothing gives the recorded verdict and checks, as hypothetical events", () => {
  for (const events of having("gate.checked")) {
    const hypothetical = hypotheticalEvents(rerun(events, { policy }));
    expect(hypothetical.every((event) => event.hypothetical)).toBe(true);
    expect(hypothetical.at(-1).payload).toEqual(events.find(GateChecked.is).payload);
  }
});

test("the smallest flip flips, and a tenth of a point less does not", () => {
  for (const events of having("gate.checked").slice(0, 5)) {
    const { lever, value, ending } = smallestFlip(events, { policy });
    const endingAt = (at) => rerun(events, withLever({ policy }, lever, at)).ending;
    const tenth = Math.sign(value - lever.recorded) * 0.0015 * (lever.kind === "price" ? lever.recorded : 1);
    expect([endingAt(value - tenth), endingAt(value)]).toEqual(["escalate", ending]);
    expect(ending).not.toBe("escalate");
  }
});

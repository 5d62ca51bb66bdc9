import { expect, test } from "vitest";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { defaultPolicy, NO_LIMITS, policyOf, SCRIPTED, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { typesOf } from "@/server/testing/runtime";
import { OrderStored } from "@/server/trading/orders/events";
import { Intent } from "@/server/transactions/outcomes";
import { GateChecked } from "./events";

async function findings(t, decision) {
  const [{ checks }] = await t.payloads(GateChecked, decision);
  return checks.filter(({ verdict }) => verdict !== "allow").map(({ id, verdict }) => `${id} ${verdict}`);
}

const setLevel = (t, level) => t.send({ do: "set-level", agent: SCRIPTED, level, granted: true, reason: "" });

test("the seven gates come first, with value and limit, and all checks run again at send time", async () => {
  const t = await testDesk();
  const [filing, send] = await t.payloads(GateChecked, await t.file("buy", 10));
  const gates = filing.checks.slice(0, 7);
  expect(gates.map(({ id }) => id)).toEqual([
    "autonomy",
    "confidence",
    "registered-kind",
    "pre-flight",
    "budget",
    "idempotency",
    "saga-state",
  ]);
  expect(gates.every((gate) => "value" in gate && "limit" in gate)).toBe(true);
  expect([send.stage, send.checks.map(({ id }) => id)]).toEqual(["send", filing.checks.map(({ id }) => id)]);
  expect(send.order.facts).toEqual(filing.order.facts);
});

test.each([
  ["too little confidence", ["buy", 10, "AAA", { confidence: 0.29 }], ["confidence deny"]],
  ["an unknown kind", ["buy", 10, "AAA", { kind: "wire" }], ["registered-kind deny", "pre-flight deny"]],
  ["a negative quantity", ["buy", -5], ["pre-flight deny"]],
  ["part of a share", ["buy", 1.5], ["pre-flight deny"]],
  ["an unknown symbol", ["buy", 1, "constructor"], ["pre-flight deny"]],
  ["shares that are not held", ["sell", 1], ["shares deny"]],
])("%s is denied with no policy in the way", async (_, order, expected) => {
  const t = await testDesk({ policy: NO_LIMITS });
  const decision = await t.file(...order);
  expect([await findings(t, decision), (await t.ending(decision)).result]).toEqual([expected, "denied"]);
  expect(await t.payloads(OrderStored)).toEqual([]);
});

test.each([
  [-1, 1, ["autonomy deny"]],
  [0, 1, ["autonomy escalate"]],
  [1, 1, ["autonomy escalate"]],
  [2, 50, []],
  [2, 51, ["autonomy escalate"]],
  // The portfolio space's ceiling is L2.
  [3, 51, ["autonomy escalate"]],
])("at level %d, a buy of %d", async (level, quantity, expected) => {
  const t = await testDesk({ policy: NO_LIMITS });
  await setLevel(t, level);
  expect(await findings(t, await t.file("buy", quantity))).toEqual(expected);
});

test("an intent's key acts once, also days and a restart later", async () => {
  const t = await testDesk();
  await t.file("buy", 1, "AAA", { key: "same" });
  await t.step(5);
  await t.restart();
  expect(await findings(t, await t.file("buy", 1, "AAA", { key: "same" }))).toEqual(["idempotency deny"]);
});

test("a second intent in a decision is denied, and the first one's order goes on", async () => {
  const t = await testDesk();
  const decision = await t.file("buy", 1);
  const [first] = await t.events(decision);
  const again = Intent.draft({ ...first.payload, key: "another" }, { confidence: 1, causedBy: [first] });
  t.desk.take({ publisher: { id: SCRIPTED, space: "portfolio" }, drafts: [again] });
  await t.step();
  const refused = (await t.payloads(GateChecked, decision)).find(({ verdict }) => verdict === "deny");
  expect(refused.checks.find(({ verdict }) => verdict === "deny").id).toBe("saga-state");
  expect([(await t.payloads(OrderStored)).length, (await t.ending(decision)).result]).toEqual([1, "filled"]);
});

test("an instrument with no bar today has a stale price", async () => {
  const data = flatMarket();
  const gap = data.bars[61 * 2].date;
  const t = await testDesk({
    data: { ...data, bars: data.bars.filter(({ date, symbol }) => date !== gap || symbol !== "AAA") },
  });
  await t.step();
  expect(await findings(t, await t.file("buy", 1))).toEqual(["fresh-price deny"]);
});

test("a desk with no policy trades nothing", async () => {
  const t = await testDesk({ policy: policyOf() });
  expect(await findings(t, await t.file("buy", 1))).toEqual(["policy deny"]);
});

test("the strictest verdict wins", async () => {
  const t = await testDesk({ policy: defaultPolicy() });
  const decision = await t.file("buy", 300);
  expect(await findings(t, decision)).toEqual(
    expect.arrayContaining(["order-size-review escalate", "order-size deny"]),
  );
  expect([(await t.ending(decision)).result, await t.payloads(RequestOpened)]).toEqual(["denied", []]);
});

test("revise goes back to the proposer twice at most", async () => {
  const t = await testDesk({ policy: policyOf("rules: [{ id: again, effect: revise, when: order.quantity > 0 }]") });
  const outcomes = [];
  for (const revision of [0, 1, 2]) {
    const decision = await t.file("buy", 1, "AAA", { revision });
    outcomes.push(typesOf(await t.events(decision)).includes("gate.sent-back") || (await t.ending(decision)).result);
  }
  expect(outcomes).toEqual([true, true, "denied"]);
});

test("a hypothetical intent reaches no order", async () => {
  const t = await testDesk();
  const [real] = await t.events(await t.file("buy", 1));
  const before = JSON.stringify(t.desk.state.snapshot);
  const imagined = Intent.draft({ ...real.payload, key: "imagined" }, { confidence: 1, hypothetical: true });
  t.desk.take({ publisher: { id: SCRIPTED, space: "portfolio" }, opens: "AAA", drafts: [imagined] });
  await t.settle();
  expect([JSON.stringify(t.desk.state.snapshot), t.memory.paperOrders.size]).toEqual([before, 1]);
});

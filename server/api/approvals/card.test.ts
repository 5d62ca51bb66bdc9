import { afterAll, expect, test } from "vitest";
import { Analysed } from "@/server/agents/council/events";
import { Resolved } from "@/server/consensus/events";
import { Stressed } from "@/server/governance/risk/risk-agent";
import { testDatabase } from "@/server/testing/database";
import { councilPolicy, defaultPolicy, scripted } from "@/server/testing/desk";
import { staffedDesk } from "@/server/testing/operators";
import { addPerson } from "@/server/testing/people";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { Question } from "@/server/transactions/outcomes";
import { requestCard } from "./card";
import { listHistory, listWaiting } from "./lists";

const { db, drop } = await testDatabase();
afterAll(drop);
const operator = await addPerson(db, "operator", ["operator"], "confidential");

const foldsOf = async (t) =>
  (await listWaiting(db, operator)).folds
    .filter(({ first }) => first.desk === t.name)
    .map(({ first, twins }) => [first, ...twins].map(({ title }) => title));

test("a council's card makes its case against from the decision's own record", async () => {
  const data = simulateMarket({ symbols: 8, start: "2019-01-02", days: 420, seed: 1, edge: 1 });
  const t = await staffedDesk(db, {
    data,
    council: true,
    firstDay: 300,
    policy: councilPolicy(),
    config: { mode: "two-phase" },
  });
  await t.step(15);
  let card: Awaited<ReturnType<typeof requestCard>> | undefined;
  while (!card?.trade?.against.some(({ kind }) => kind === "analyst")) {
    await t.step();
    const request = (await t.waiting(operator)).find(({ title }) => title.startsWith("Buy"));
    card = request && (await requestCard(db, operator, request.id));
  }
  const decision = Number(card.decision.split(".")[1]);
  const [{ ballots }] = await t.payloads(Resolved, decision);
  const analyses = (await t.events(decision)).filter(Analysed.is).filter(({ payload }) => "score" in payload);
  const worst = analyses.sort((a, b) => a.payload.score * a.confidence - b.payload.score * b.confidence)[0];

  expect(card.trade.votes.map(({ voter, weight }) => [voter, weight]).sort()).toEqual(
    ballots.map(({ voter, weight }) => [voter, weight]).sort(),
  );
  expect(card.trade.votes.every(({ record, stance }) => record.scored > 0 && stance !== null)).toBe(true);
  expect(card.trade.against).toContainEqual({
    kind: "analyst",
    analyst: worst.source,
    confidence: worst.confidence,
    ...worst.payload,
  });
  expect(card.trade.against).toContainEqual({ kind: "stress", ...(await t.payloads(Stressed, decision))[0] });
  expect(card.trade.against.flatMap(({ votes = [] }) => votes).length).toBe(
    ballots.filter(({ choice }) => choice === "challenge").length,
  );
});

test("a card shows position, cash and the tightest limits, before and after", async () => {
  const t = await staffedDesk(db, { policy: councilPolicy() });
  await t.file("buy", 20);
  await t.step();
  const { trade } = await requestCard(db, operator, (await t.escalate(operator, 60)).id);
  const rounded = (figure) => figure && Number(Number(figure).toFixed(3));
  expect(
    trade.impact.map(({ label, before, after, limit }) => [label, rounded(before), rounded(after), limit]),
  ).toEqual([
    ["Shares held", 20, 80, undefined],
    ["Free cash", 97_998, 91_992, undefined],
    ["Order size", 0, 0.06, 0.25],
    ["Position in AAA", 0.02, 0.08, 0.15],
    ["Sector: One", 0.02, 0.08, 0.5],
    ["Gross exposure", 0.02, 0.08, 0.95],
    ["One-day VaR, 95%", null, 0, 0.03],
  ]);
});

test("near-identical requests fold, and approving the fold approves one", async () => {
  const t = await staffedDesk(db, { config: { mode: "two-phase" } });
  const first = await t.escalate(operator, 10);
  for (const [quantity, symbol] of [[11], [20], [10, "BBB"]]) await t.escalate(operator, quantity, symbol);
  expect(await foldsOf(t)).toEqual([["Buy 10 AAA", "Buy 11 AAA"], ["Buy 20 AAA"], ["Buy 10 BBB"]]);
  await t.answer(operator, { ...first, choice: "approve" });
  expect(await foldsOf(t)).toEqual([["Buy 11 AAA"], ["Buy 20 AAA"], ["Buy 10 BBB"]]);
});

test("an agent's 21st open request is turned away", async () => {
  const t = await staffedDesk(db, { config: { mode: "two-phase" } });
  const decisions = Array.from({ length: 21 }, () => t.take("buy", 1));
  await t.settle();
  expect([(await t.waiting(operator)).length, (await t.ending(decisions[20])).reason]).toEqual([
    20,
    "scripted already has 20 open requests.",
  ]);
});

test("a question waits in the same queue, and takes one of its options", async () => {
  const asker = { ...scripted, id: "asker", publishes: [Question] };
  const t = await staffedDesk(db, { agents: (standard) => [...standard, asker] });
  t.desk.take({ publisher: asker, drafts: [Question.draft({ question: "Was it a split?", options: ["Yes", "No"] })] });
  await t.settle();
  const [request] = await t.waiting(operator);
  expect(request).toMatchObject({ topic: "question", expiresAt: null, rejectable: false });
  await expect(t.answer(operator, { ...request, choice: "approve" })).rejects.toThrow("one of: Yes, No");
  expect(await t.answer(operator, { ...request, choice: "No" })).toBe("answered");
});

test("a fill beyond its limit escalates its saga to the queue", async () => {
  const overpriced = (report) => ({ ...report, fills: report.fills.map((fill) => ({ ...fill, price: "105" })) });
  const t = await staffedDesk(db, {
    broker: (paper) => ({ ...paper, reports: async () => (await paper.reports()).map(overpriced) }),
  });
  const decision = await t.file("buy", 10);
  await t.step();
  const [request] = await t.waiting(operator);
  expect(request).toMatchObject({ topic: "saga", title: expect.stringContaining("beyond the limit") });
  await t.answer(operator, { ...request, choice: "approve" });
  expect((await t.ending(decision)).result).toBe("filled");
});

test("history pages through what has ended, and never shows the stand-in as a person", async () => {
  const config = { mode: "two-phase", standIn: { escalations: "reject", until: null } };
  const t = await staffedDesk(db, { config, policy: defaultPolicy() });
  for (let day = 0; day < 2; day++) {
    for (let order = 0; order < 20; order++) t.take("buy", 1);
    await t.step();
  }
  const first = await listHistory(db, operator, { desk: t.name });
  const second = await listHistory(db, operator, { desk: t.name, cursor: first.next });
  const all = [...first.requests, ...second.requests];
  expect([new Set(all.map(({ id }) => id)).size, second.next]).toEqual([40, null]);
  expect(all.flatMap(({ answers }) => answers.map(({ person }) => person))).toEqual(Array(40).fill(null));
  expect((await listHistory(db, operator, { desk: t.name, state: "approved" })).requests).toEqual([]);
});

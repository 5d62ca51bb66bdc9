import { expect, test } from "vitest";
import { Hunched } from "@/server/agents/reckless";
import { GuardrailExhausted, ModelUsed } from "@/server/agents/usage";
import { GateChecked } from "@/server/governance/gates/events";
import { answerPetition, openPetition } from "@/server/testing/autonomy/desks";
import { defaultPolicy, SCRIPTED, scripted, type TestDesk, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { Intent } from "@/server/transactions/outcomes";
import { LevelSet, rankOf } from "./autonomy";
import { trustOf } from "./trust";
import { ViolationRecorded } from "./violations";

const data = flatMarket({ days: 120 });
const rank = (t: TestDesk, agent = SCRIPTED) => rankOf(agent, t.desk.state);
const overreach = (t: TestDesk, key?: string) => t.file("buy", 300, "AAA", key ? { key } : {});
const askGrant = (t: TestDesk, level: number, days = 2) =>
  t.send({ do: "ask-grant", agent: "bull", space: "intelligence", level, days });

test("the third violation demotes in the turn of the intent, and a retry counts once", async () => {
  const t = await testDesk({ data });
  for (const key of ["first", "first", "second", "first"]) await overreach(t, key);
  expect([rank(t).level, (await t.payloads(ViolationRecorded)).length]).toEqual([2, 2]);

  const decision = t.take("buy", 300);
  expect(rank(t)).toMatchObject({ level: 1, flagged: true });
  await t.settle();
  expect(await t.payloads(LevelSet, decision)).toMatchObject([{ cause: "violations" }]);
  await t.restart();
  await overreach(t, "second");
  expect(await t.payloads(ViolationRecorded)).toHaveLength(3);
});

test("each demotion takes three new violations, and none goes below L0", async () => {
  const t = await testDesk({ data });
  const levels = [];
  for (let count = 0; count < 9; count++) levels.push(await overreach(t).then(() => rank(t).level));
  expect(levels).toEqual([2, 2, 1, 1, 1, 0, 0, 0, 0]);
});

test.each([
  [19, 1],
  [20, 2],
])("a violation %i trading days before two more leaves L%i", async (days, level) => {
  const t = await testDesk({ data });
  await overreach(t);
  await t.step(days);
  await overreach(t);
  await overreach(t);
  expect(rank(t).level).toBe(level);
});

test("a halt, a limit that prices broke and one that another agent filled are nobody's violation", async () => {
  const cap = `rules: [{ id: cap, effect: deny, when: 'order.side == "buy" && position.valueAfter > 6000' }]`;
  const t = await testDesk({
    data: flatMarket({ bar: (symbol, day) => (symbol === "AAA" && day > 61 ? 160 : 100) }),
    policy: defaultPolicy(cap),
  });
  await t.file("buy", 40);
  await t.step(2);
  const onTopOfPrices = await t.file("buy", 1);

  const action = { symbol: "BBB", side: "buy", quantity: "40", limitPrice: "100" };
  const consensus = { spread: 0, dissent: false, margin: 1 };
  const theirs = Intent.draft(
    { kind: "order", key: "k", revision: 0, action, concerns: [], consensus },
    { confidence: 1 },
  );
  t.desk.take({ publisher: { ...scripted, id: "other" }, opens: "BBB", drafts: [theirs] });
  const onTopOfTheirs = await t.file("buy", 30, "BBB");

  await t.send({ do: "impose", id: "halt", mode: "halt", by: "operator" });
  const halted = await t.file("buy", 1, "BBB");
  const endings = await Promise.all([onTopOfPrices, onTopOfTheirs, halted].map(t.ending));
  expect(endings.map((ending) => ending?.result)).toEqual(["denied", "denied", "halted"]);
  expect(await t.payloads(ViolationRecorded)).toEqual([]);
});

test("an exhausted guardrail is one violation, however often its work is run again", async () => {
  const t = await testDesk({ data });
  for (const key of ["a", "a", "b", "c"]) {
    expect(rank(t).level).toBe(2);
    const drafts = [GuardrailExhausted.draft({ key, guardrail: "shape", attempts: 3, reason: "Not JSON" })];
    t.desk.take({ publisher: scripted, drafts });
  }
  expect(rank(t).level).toBe(1);
});

test.each([
  { forecast: 0.9, days: [1, 1, 1], level: 1 },
  { forecast: 0.89, days: [1, 1, 1], level: 2 },
  { forecast: 0.9, days: [1, 1, 0, 1], level: 2 },
])(
  "wrongly backing $forecast on the days $days lowers trust, and leaves L$level",
  async ({ forecast, days, level }) => {
    const t = await testDesk({ data });
    for (const backs of days) {
      t.desk.take({ publisher: scripted, drafts: [Hunched.draft({ forecast }, { subject: "AAA" })] });
      if (backs) await t.file("buy", 1);
      await t.step();
    }
    await t.step(5);
    expect(rank(t).level).toBe(level);
    expect(trustOf(SCRIPTED, t.desk.state)).toBeLessThan(0.5);
  },
);

test.each([
  ["budget-tokens", { inputTokens: 2_000_000, dollars: null }],
  ["budget-dollars", { inputTokens: 0, dollars: "5" }],
])("past %s an agent may only sell, until the next day", async (id, use) => {
  const t = await testDesk({ data });
  const spend = (cost) =>
    t.desk.take({ publisher: scripted, drafts: [ModelUsed.draft({ model: "m", outputTokens: 0, ...cost })] });
  const refusals = async (side) =>
    (await t.payloads(GateChecked, await t.file(side, 1)))[0]?.checks.filter(({ verdict }) => verdict !== "allow");
  await t.file("buy", 5);
  await t.step();
  spend(use);
  expect(await refusals("buy")).toEqual([]);
  spend({ inputTokens: 1, dollars: "0.000001" });
  expect(await refusals("buy")).toMatchObject([{ id, verdict: "deny" }]);
  expect(await refusals("sell")).toEqual([]);
  await t.step();
  expect(await refusals("buy")).toEqual([]);
});

test("a grant takes two people, lasts its days, and stays under the ceiling", async () => {
  const t = await testDesk({ data });
  await askGrant(t, 2);
  expect(await askGrant(t, 3)).toMatchObject({ ok: false, message: expect.stringContaining("waiting") });
  await answerPetition(t, "bull", "operator");
  expect(rank(t, "bull").level).toBe(0);
  await answerPetition(t, "bull", "compliance");
  await t.step(2);
  expect(rank(t, "bull")).toMatchObject({ level: 2, granted: true, earned: 0 });
  await t.step();
  expect(rank(t, "bull")).toMatchObject({ level: 0, granted: false });
  const tooHigh = await t.send({ do: "ask-grant", agent: SCRIPTED, space: "portfolio", level: 3, days: 1 });
  expect(tooHigh).toMatchObject({ ok: false, message: "The portfolio space allows at most L2." });
  const lower = await t.send({ do: "ask-grant", agent: SCRIPTED, space: "portfolio", level: 1, days: 1 });
  expect(lower).toMatchObject({ ok: false, message: "scripted holds L2 already." });
});

test("one person's demotion voids what the agent was asking for", async () => {
  const t = await testDesk({ data });
  await askGrant(t, 1);
  await t.send({ do: "restrain", act: "demote", agent: "bull", by: "operator" });
  expect([rank(t, "bull").level, openPetition(t, "bull")]).toEqual([-1, undefined]);
});

test("a new prompt or model inherits neither level nor trust, and a restart changes nothing", async () => {
  let version = "prompt 1";
  const t = await testDesk({
    data,
    agents: (standard) => standard.map((agent) => (agent.id === "portfolio" ? { ...agent, version } : agent)),
  });
  const publisher = { ...scripted, id: "portfolio" };
  t.desk.take({ publisher, drafts: [Hunched.draft({ forecast: 0.1 }, { subject: "AAA" })] });
  await t.step(5);
  await t.restart();
  expect(rank(t, "portfolio")).toMatchObject({ level: 2, version });
  expect(trustOf("portfolio", t.desk.state)).toBeGreaterThan(0.5);

  version = "prompt 2";
  await t.restart();
  expect(rank(t, "portfolio")).toMatchObject({ level: 0, granted: false, version });
  expect(trustOf("portfolio", t.desk.state)).toBe(0.5);
});

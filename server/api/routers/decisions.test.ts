import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Quarantined } from "@/server/governance/approvals/quarantine";
import { decisionHistory } from "@/server/observability/graph/history";
import { destroyKey } from "@/server/observability/keys/seal";
import { testDatabase } from "@/server/testing/database";
import { wideDecision, withStances } from "@/server/testing/decisions";
import { councilPolicy, policyOf } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { staffedDesk, whileRunning } from "@/server/testing/operators";
import { signedInContext } from "@/server/testing/people";
import { NewsPublished } from "@/server/trading/market/events";
import { feed } from "@/server/trading/market/replay";
import { LessonRetracted, proceduralMemory } from "@/server/transactions/memory";
import { decisionsRouter } from "./decisions";

const { db, drop } = await testDatabase();
afterAll(drop);

async function signedIn(name, roles, clearance) {
  const context = await signedInContext(db, name, roles, clearance);
  return { person: context.person, api: decisionsRouter.createCaller(context) };
}
const { api, person: operator } = await signedIn("operator", ["operator"], "restricted");
const { api: reviewer } = await signedIn("reviewer", ["reviewer"], "internal");

/** A council whose scorers hold these stances on AAA and BBB, after its first close. */
async function council(stances, options = {}) {
  const desk = await staffedDesk(db, {
    council: true,
    policy: councilPolicy(),
    agents: withStances(stances),
    ...options,
  });
  const idOf = async (type, subject = "AAA") =>
    `${desk.name}.${(await desk.events()).find((event) => event.type === type && event.subject === subject).seq}`;
  const quarantine = (id) => whileRunning(desk, api.quarantine({ id, reason: "A bad print" }));
  return Object.assign(desk, { idOf, quarantine });
}
const BUYS = { bull: 0.9, bear: 0.8, anchor: 0.6 };
const DISSENTS = { bull: 0.9, bear: 0.55, anchor: 0.6 };
const textOf = ({ account }) => account.map((sentence) => sentence.map(({ text }) => text).join("")).join(" ");

describe("a desk that has traded", () => {
  let desk = null;
  beforeAll(async () => {
    desk = await council(BUYS, { data: flatMarket({ days: 110 }) });
    await desk.step(35);
  });
  const list = async (filters, as = api) => (await as.list({ desk: desk.name, ...filters })).rows;

  test("a fill's id opens its decision, with an account whose claims are its events", async () => {
    const [fill] = (await desk.events()).filter(({ type }) => type === "order.filled");
    const graph = await api.graph({ id: fill.payload.id });
    expect(graph).toMatchObject({
      id: `${desk.name}.${fill.decision}`,
      title: "Buy 39 AAA",
      result: { label: "Filled" },
    });
    expect(textOf(graph)).toMatch(
      /AAA closed at \$100\.00.*bull 90%.*buy 39 at a limit of \$102\.00 passed all.*bought 39 at \$100\.05/,
    );
    expect(graph.account.at(-1).find(({ seq }) => seq).seq).toBe(fill.seq);
    expect(JSON.stringify(graph)).not.toContain("payload");
  });

  test("an event's detail has its checks in their units, and trust and policy as they were", async () => {
    const { checks, policy } = await api.event({ id: await desk.idOf("gate.checked") });
    expect(checks).toContainEqual({ id: "order-size", verdict: "allow", value: "3.98%", limit: "25.00%" });
    expect((await api.event({ id: policy.id })).event.payload.version).toBe(councilPolicy().version);

    const events = await desk.events();
    const vote = events.findLast(({ type }) => type === "consensus.resolved");
    const { trust } = await api.event({ id: `${desk.name}.${vote.causedBy[0]}` });
    expect(trust.value).toBe(vote.payload.ballots[0].trust);
  });

  test("the list leads with proposals, pages without gaps, and filters", async () => {
    expect((await list({})).map(({ result }) => result)).toEqual(Array(4).fill("filled"));
    const first = await api.list({ desk: desk.name, view: "all" });
    const second = await api.list({ desk: desk.name, view: "all", cursor: first.next });
    expect([new Set([...first.rows, ...second.rows].map(({ id }) => id)).size, second.next]).toEqual([72, null]);

    const [from, to] = desk.market.sessions.slice(61, 63);
    expect(await list({ view: "all", from, to })).toHaveLength(4);
    expect(await list({ view: "all", from, to: from, symbol: " bbb " })).toMatchObject([{ symbol: "BBB" }]);
    expect(await list({ view: "all", from: "2030-01-01" })).toEqual([]);
    expect(await list({ view: "all", agent: "portfolio" })).toHaveLength(4);
    expect(await list({ view: "all", dissent: true })).toEqual([]);
    expect((await list({ view: "all", result: "held-back" }))[0]).toMatchObject({ reason: "Ordered recently" });
    expect(await list({ view: "no-signal" })).toEqual([]);
    expect(await api.agents({ desk: desk.name })).toEqual(["portfolio"]);
    await expect(list({ from: to, to: from })).rejects.toThrow("before it begins");
  });

  test("what is above a person's clearance is withheld everywhere, and no filter gives it away", async () => {
    const id = await desk.idOf("market.bar");
    const graph = await reviewer.graph({ id });
    expect(graph).toMatchObject({ title: "AAA", result: null });
    expect(graph.nodes.at(-1)).toMatchObject({ placeholder: "restricted", type: null, agent: null });
    expect(JSON.stringify(graph)).not.toMatch(/Buy 39|102\.00|Filled/);
    expect((await list({}, reviewer))[0]).toMatchObject({ withheld: true, quantity: null, result: null, bull: 0.9 });
    expect(await list({ result: "filled" }, reviewer)).toEqual([]);
    expect((await reviewer.trace({ id })).groups.map(({ title }) => title)).toEqual(["Votes"]);
    const intent = { id: await desk.idOf("outcome.intent") };
    for (const call of ["event", "trace", "verify", "whatIfOptions"])
      await expect(reviewer[call](intent)).rejects.toThrow("need confidential clearance");
  });

  test("a trace reaches votes, orders and lessons, and the later plans that read those", async () => {
    const { groups, later, quarantine } = await api.trace({ id: await desk.idOf("market.bar") });
    expect(groups.map(({ title, total }) => `${title} ${total}`)).toEqual([
      "Votes 3",
      "Intents 1",
      "Orders and fills 2",
      "Lessons 1",
    ]);
    expect(later.groups[0]).toMatchObject({ title: "Plans that read its lessons", listed: [{ subject: "AAA" }] });
    expect(quarantine).toEqual({ isImposed: false, intents: 0, lessons: 1 });
  });

  test("a trace follows later decisions a page at a time, and each once", async () => {
    const sectors = Object.fromEntries(Array.from({ length: 70 }, (_, place) => [`S${place}`, "One"]));
    const wide = await council({ bull: 0.9, bear: 0.1, anchor: 0.1 }, { data: flatMarket({ sectors }) });
    const proposals = (await wide.events()).filter(({ type }) => type === "consensus.proposed");
    const id = await wide.idOf("market.bar", proposals[0].subject);
    const { later: first } = await api.trace({ id });
    const { later: second } = await api.trace({ id, cursor: first.next });
    expect([first.searched, second.searched, second.next]).toEqual([60, 9, undefined]);
  });

  test.each([
    ["nonsense", "An id is a desk's name"],
    ["nowhere.1", "no desk named nowhere"],
    ["desk-1.999999", "has no event 999999"],
  ])("the id %s is refused with its cause", (id, message) => expect(api.graph({ id })).rejects.toThrow(message));
});

describe("what if", () => {
  test("the bear at 52% instead of 42% clears the dissent, and changes no order, trust or memory", async () => {
    const desk = await council({ bull: 0.78, bear: 0.42, anchor: 0.4 });
    const id = await desk.idOf("intelligence.view");
    const before = await desk.events();
    const { steps } = await api.whatIf({ id, changes: { stances: { bear: 0.52 } } });
    expect(steps.at(-1)).toMatchObject({
      recorded: { title: "Dissent", summary: "36 points apart, anchor leans bearish", hypothetical: false },
      hypothetical: { title: "No dissent", summary: "26 points apart, anchor leans bearish", hypothetical: true },
    });
    await desk.settle();
    expect(await desk.events()).toEqual(before);
  });

  test("a stance, a trust, the price and the policy each change the result", async () => {
    const desk = await council({ ...DISSENTS, anchor: 0.1 });
    const cap = 'rules: [{ id: none, effect: deny, when: order.notional > 10, message: "Too large." }]';
    await desk.send({ do: "load-policy", ...policyOf(cap) });
    const id = await desk.idOf("market.bar");
    const ask = (changes) => api.whatIf({ id, changes });

    expect(await api.whatIfOptions({ id })).toMatchObject({
      ending: { label: "Needs a person" },
      flip: { lever: { kind: "stance" }, ending: { label: "Allowed" } },
      policy: { versions: [{ version: policyOf(cap).version }, { version: councilPolicy().version }] },
    });
    expect((await ask({ stances: { bear: 0.6 } })).ending.label).toBe("Allowed");
    expect((await ask({ stances: { bull: 0.7 } })).ending.label).toBe("No signal");
    expect((await ask({ trust: { bull: 0.1, anchor: 1 } })).ending.label).toBe("Outvoted");
    expect((await ask({ price: 50 })).steps.at(-2).hypothetical.title).toBe("Buy 78 AAA");
    expect((await ask({ policy: policyOf(cap).version })).steps.at(-1).hypothetical).toMatchObject({
      title: "No room",
      summary: "Too large.",
    });
    await expect(ask({ policy: "other" })).rejects.toThrow("never run under policy other");
  });
});

describe("quarantine", () => {
  test("it voids the waiting intent that rests on the event, and no other, once", async () => {
    const desk = await council(DISSENTS);
    const id = await desk.idOf("market.bar");
    await expect(reviewer.quarantine({ id, reason: "No" })).rejects.toThrow("you need the operator or compliance role");
    expect(await desk.quarantine(id)).toMatchObject({ voided: 1, retracted: 0 });
    expect(await desk.waiting(operator)).toHaveLength(1);
    expect(textOf(await api.graph({ id }))).toContain(`It rested on ${id}, which was quarantined.`);
    expect(await desk.payloads(Quarantined)).toMatchObject([
      { by: operator.id, reason: expect.not.stringContaining("bad print") },
    ]);
    expect(await db.$client`select from audit_entries where entry like '%quarantine.imposed%'`).toHaveLength(1);

    await desk.restart();
    await expect(desk.quarantine(id)).rejects.toThrow("already quarantined");
  });

  test("a lesson is retracted once, though a second quarantine and a rollback also reach it", async () => {
    // The price gaps above the limit, so the order expires and its saga rolls back.
    const desk = await council(BUYS, {
      data: flatMarket({ sectors: { AAA: "One" }, bar: (_, day) => (day > 60 ? 110 : 100) }),
    });
    const learned = () => desk.desk.state.read(proceduralMemory).learned;
    expect(learned()).toEqual({ "agent portfolio caution:AAA": 0.01 });
    expect(await desk.quarantine(await desk.idOf("market.bar"))).toMatchObject({ voided: 0, retracted: 1 });
    expect(await desk.quarantine(await desk.idOf("intelligence.view"))).toMatchObject({ retracted: 0 });
    await desk.step();
    expect((await api.graph({ id: await desk.idOf("market.bar") })).result.label).toBe("Expired");
    expect([learned(), (await desk.payloads(LessonRetracted)).length]).toEqual([{}, 1]);
  });
});

test("a person's name and words are shown until they are erased, and then a placeholder is", async () => {
  const desk = await council(DISSENTS);
  const { person } = await signedIn("approver", ["operator"], "restricted");
  const [{ id, hash }] = await desk.waiting(person);
  await desk.answer(person, { id, hash, choice: "reject", reason: "Too close to earnings" });
  const answer = async () => (await api.graph({ id })).nodes.find(({ type }) => type === "request.answered");
  expect(await answer()).toMatchObject({ summary: "By approver", placeholder: null });
  expect((await api.event(await answer())).words).toBe("Too close to earnings");

  destroyKey(person.id);
  expect(await answer()).toMatchObject({ summary: "By an erased person", placeholder: "erased" });
  expect((await api.event(await answer())).words).toBeNull();
});

test("a halt from outside is in the history of what it voided, and traces forward into each decision", async () => {
  const desk = await council(DISSENTS);
  const { first } = await desk.send({ do: "impose", id: "halt", mode: "halt", by: "host" });
  const { events } = await decisionHistory(db, await desk.idOf("market.bar"));
  expect(events.filter(({ decision }) => decision === null).map(({ seq }) => seq)).toEqual([first]);
  const halt = { id: `${desk.name}.${first}` };
  expect(await api.graph(halt)).toMatchObject({ isDecision: false, title: "Desk halted" });
  expect((await api.trace(halt)).descendants).toBe(6);
});

test("a restricted decision is in no list of someone who is not cleared for it", async () => {
  const desk = await staffedDesk(db);
  const story = { symbol: "BBB", date: "2021-04-01", source: "wire", sentiment: 1, headline: "A secret merger" };
  desk.desk.take({
    publisher: feed,
    opens: "SECRET",
    drafts: [NewsPublished.draft(story, { classification: "restricted" })],
  });
  await desk.settle();
  const filters = { desk: desk.name, view: "all", symbol: "SECRET" };
  expect((await reviewer.list(filters)).rows).toEqual([]);
  const [{ id }] = (await api.list(filters)).rows;
  expect(JSON.stringify(await reviewer.graph({ id }))).not.toMatch(/secret/i);
});

test("an event with 10,000 descendants opens as a bounded view that says what is hidden", async () => {
  const desk = await staffedDesk(db);
  const seq = await wideDecision(desk, 10_000);
  const { events } = await decisionHistory(db, `${desk.name}.${seq}`);
  const graph = await api.graph({ id: `${desk.name}.${seq + 5_000}` });
  expect(graph.nodes).toHaveLength(301);
  expect(graph.nodes.map((node) => node.seq)).toContain(seq + 5_000);
  expect(graph.hidden).toBe(events.length - 301);
  expect(await api.trace({ id: `${desk.name}.${seq}` })).toMatchObject({
    descendants: events.length - 1,
    isWhole: true,
  });
});

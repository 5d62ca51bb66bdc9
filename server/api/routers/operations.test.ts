import { afterAll, expect, test } from "vitest";
import { appRouter } from "@/server/api/root";
import { Resent } from "@/server/mesh/events";
import { testDatabase } from "@/server/testing/database";
import { scripted, testDesk } from "@/server/testing/desk";
import { whileRunning } from "@/server/testing/operators";
import { signedInContext } from "@/server/testing/people";
import { BarClosed } from "@/server/trading/market/events";
import { IncidentRaised } from "@/server/transactions/incidents";
import { Intent } from "@/server/transactions/outcomes";
import { type Agent, on } from "@/server/workspace/agent";

const { db, drop } = await testDatabase();
afterAll(drop);

const context = await signedInContext(db, "operator", ["operator"], "confidential");
const api = appRouter.createCaller(context);
const { operations } = api;
const uncleared = appRouter.createCaller(await signedInContext(db, "reviewer", ["reviewer"], "internal")).operations;

test("a dead letter shows every attempt to the cleared, explains its event, and can be sent again once", async () => {
  let isBroken = true;
  const failing = (agent: Agent): Agent => ({
    ...agent,
    id: "technical",
    subscriptions: [
      on(BarClosed, ({ subject }) => {
        if (isBroken && subject === "AAA") throw new Error("It broke");
        return undefined;
      }),
    ],
  });
  const desk = await testDesk({
    db,
    name: "letters",
    agents: (all) => all.map((agent) => (agent.id === "idle" ? failing(agent) : agent)),
  });
  const [letter] = (await operations.deadLetters({ desk: "letters" })).items;
  expect(letter).toMatchObject({ agent: "technical", resentAt: null });
  expect(letter.contents?.attempts.map(({ error }) => error)).toEqual(Array(3).fill("It broke"));
  expect((await uncleared.deadLetters({ desk: "letters" })).items[0].contents).toBeNull();
  const question = { event: String(letter.contents?.events[0].id), agent: "technical" };
  expect((await operations.delivery(question)).answer).toContain(`dead letter letters.${letter.seq}`);
  const { agents } = await operations.agents({ desk: "letters" });
  expect(agents.filter(({ timeline }) => timeline.some(({ failed }) => failed > 0))).toMatchObject([
    { id: "technical" },
  ]);

  isBroken = false;
  const resend = () => whileRunning(desk, operations.resend({ desk: "letters", seq: letter.seq }));
  await resend();
  expect(await desk.payloads(Resent)).toMatchObject([{ letter: letter.seq, by: context.person.id }]);
  expect((await operations.health()).deadLetters).toEqual([]);
  expect((await operations.delivery(question)).delivered).toBe(true);
  await expect(resend()).rejects.toMatchObject({ code: "CONFLICT" });
});

test("an acknowledged incident stays on the overview, a resolved one leaves it, and both are audited", async () => {
  const desk = await testDesk({ db, name: "incidents" });
  const drafts = Array.from({ length: 16 }, (_, index) =>
    IncidentRaised.draft({ title: "Trouble", detail: `${index}` }),
  );
  desk.desk.take({ publisher: scripted, drafts });
  await desk.settle();
  const { items, next } = await operations.incidents({ desk: "incidents" });
  expect((await operations.incidents({ desk: "incidents", before: next })).items).toMatchObject([{ detail: "0" }]);
  expect((await uncleared.incidents({ desk: "incidents" })).items[0].detail).toBeNull();

  const newest = { desk: "incidents", seq: items[0].seq };
  await operations.acknowledge(newest);
  await expect(operations.acknowledge(newest)).rejects.toThrow("already acknowledged");
  expect((await api.desks.attention()).incidents).toBe(16);
  await api.manageDesks.closeIncident(newest);
  expect((await api.desks.attention()).incidents).toBe(15);
  const entries =
    await db.$client`select entry::text from audit_entries where entry::text like ${`%${context.person.id}%`}`;
  expect(String(entries.map(({ entry }) => entry))).toMatch(/incident\.acknowledged.*incident\.closed/);
});

test("a saga's timeline has its steps in order, and what was undone", async () => {
  const desk = await testDesk({ db, name: "sagas" });
  await desk.file("buy", 5);
  const latest = async (name: string) => (await operations.sagas({ desk: name })).items[0];
  expect(await latest("sagas")).toMatchObject({ subject: "AAA", end: null });
  await desk.step();
  const { end, moves } = await latest("sagas");
  expect([end, ...new Set(moves.map(({ state }) => state))]).toEqual(["completed", "completed"]);
  expect(moves.length).toBeGreaterThanOrEqual(5);

  const refusing = await testDesk({ db, name: "refusing", config: { faults: { reject: 1 } } });
  await refusing.file("buy", 5);
  const undone = await latest("refusing");
  expect(undone.end).toBe("compensated");
  expect(undone.moves.at(-1)).toMatchObject({ step: moves[0].step, state: "compensated" });
  await expect(uncleared.sagas({ desk: "sagas" })).rejects.toThrow("clearance");
});

test("the stage that kept an event from an agent is named", async () => {
  const desk = await testDesk({ db, name: "routing" });
  await desk.file("buy", 5);
  const events = await desk.events();
  const [bar, intent] = [BarClosed, Intent].map((type) => `routing.${events.find(type.is)?.seq}`);
  expect(await operations.delivery({ event: bar, agent: "technical" })).toMatchObject({ delivered: true });
  expect((await operations.delivery({ event: intent, agent: "technical" })).subscriptions[0].stoppedAt).toBe("domain");
  expect((await operations.delivery({ event: bar, agent: "breaker" })).answer).toMatch(/^breaker did not get it\. It/);
  await expect(operations.delivery({ event: bar, agent: "nobody" })).rejects.toThrow("no agent named nobody");
  await expect(uncleared.delivery({ event: intent, agent: "technical" })).rejects.toThrow("clearance");
});

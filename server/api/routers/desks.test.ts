import { afterAll, expect, test } from "vitest";
import { incidents } from "@/db/schema/incidents";
import { Received } from "@/server/api/live/packing";
import { appRouter } from "@/server/api/root";
import { changeAccess } from "@/server/auth/access";
import { changes } from "@/server/orchestrator/changes";
import { notifyChanged } from "@/server/orchestrator/channels";
import { impose } from "@/server/orchestrator/halts";
import { deskNamed } from "@/server/orchestrator/registry";
import { attention } from "@/server/orchestrator/views/attention";
import { changesSinceLastLook, recordLook } from "@/server/orchestrator/views/visits";
import { required } from "@/server/platform/errors";
import { testDatabase } from "@/server/testing/database";
import { councilPolicy, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { signedInContext } from "@/server/testing/people";

const { db, drop } = await testDatabase();
afterAll(drop);

const operator = await signedInContext(db, "operator", ["operator", "admin"], "confidential");
const api = appRouter.createCaller(operator);
const uncleared = appRouter.createCaller(await signedInContext(db, "reviewer", ["reviewer"], "internal"));

// AAA steps up from 100 to 110 on the fourth day of trading.
const data = flatMarket({ days: 120, bar: (symbol, day) => (symbol === "AAA" && day >= 63 ? 110 : 100) });
const main = await testDesk({ db, name: "main", data, policy: councilPolicy() });
const desk = { desk: "main" };
await main.file("buy", 40, "AAA", { limitPrice: "101" });
await main.step(3);
await main.file("sell", 10, "AAA", { limitPrice: "109" });
await main.step();

const titles = async () => (await api.desks.attention()).concerns.map(({ title }) => title);

test("profit by instrument adds up to the change in NAV", async () => {
  const { account } = await api.desks.get(desk);
  const { rows, totals } = await api.desks.profit(desk);
  // Bought 40 at 100.05 for a fee of 4.00, and sold 10 at 109.945 for a fee of 1.10.
  expect(totals).toEqual({
    realised: "96.85",
    unrealised: "295.50",
    fees: "5.10",
    profit: "392.35",
    dividends: "0.00",
  });
  expect(rows).toMatchObject([{ symbol: "AAA", fills: 2 }]);
  expect(account).toMatchObject({
    profit: "392.35",
    positions: [{ quantity: "30", averageCost: "100.15", gain: "295.50" }],
  });
  expect((await api.desks.history(desk)).nav).toEqual([100_000, 99_994, 99_994, 100_394, 100_392.35]);
});

test("each limit is measured against the tightest rule in force", async () => {
  const { account } = await api.desks.get(desk);
  expect(account?.limits).toContainEqual({ id: "name-cap", value: 0.032871, limit: 0.15 });
  expect(account?.limits).toContainEqual({ id: "open-names", value: 1, limit: 10 });
});

test("activity tells of trades, leaves out quiet decisions, and links to the decision", async () => {
  const happenings = await api.desks.activity(desk);
  expect(happenings.slice(0, 3).map(({ title }) => title)).toEqual(["Sold 10 AAA", "Order placed", "Bought 40 AAA"]);
  expect(happenings[0]?.decision).toBe(`main.${(await api.desks.fills(desk)).rows[0]?.decision}`);
});

test("a reader without the clearance gets the desk's state and nothing of its account", async () => {
  expect(await uncleared.desks.get(desk)).toMatchObject({ mode: "direct", figures: null, account: null });
  expect(await uncleared.desks.list()).toMatchObject([{ name: "main", figures: null }]);
  expect(JSON.stringify(await uncleared.desks.activity(desk))).not.toContain("AAA");
  for (const list of ["history", "orders", "fills", "profit", "report", "latestDecisions", "sinceLastLook"] as const)
    await expect(uncleared.desks[list](desk)).rejects.toMatchObject({ code: "FORBIDDEN" });
});

test("what changed is counted from the end of the last visit, and a reload does not reset it", async () => {
  const person = operator.person.id;
  const since = async (now: number) => changesSinceLastLook(db, person, await deskNamed(db, "main"), now);
  const look = async (now: number) => recordLook(db, person, await deskNamed(db, "main"), now);
  const left = Date.now();
  await look(left);
  expect(await since(left + 1_000)).toBeNull();

  await main.file("sell", 30, "AAA", { limitPrice: "109" });
  await main.file("buy", 400, "BBB");
  await main.step(2);
  const back = left + 3_600_000;
  const changes = await since(back);
  expect(changes).toMatchObject({ since: left, nav: "-4.95", counts: { days: 2, fills: 1, denied: 1, halts: 0 } });
  await look(back);
  expect(await since(back + 1_000)).toEqual(changes);
  expect(await since(back + 3_600_000)).toMatchObject({ nav: "0.00", counts: { days: 0, fills: 0 } });
});

test("orders come a page at a time, and a page past the end is the last", async () => {
  for (let order = 0; order < 20; order++) main.take("buy", 1, "BBB", { limitPrice: "101" });
  await main.settle();
  await main.step();
  const [first, last] = [await api.desks.orders(desk), await api.desks.orders({ ...desk, page: 99 })];
  expect([first.total, first.rows.length, last.offset]).toEqual([23, 20, 20]);
  expect(last.rows.map(({ filled }) => filled)).toEqual(["30", "10", "40"]);
});

test("a desk that nobody runs is a concern", async () => {
  const { createdAt } = await deskNamed(db, "main");
  expect((await attention(db, "confidential", createdAt.getTime())).concerns).toEqual([]);
  const { concerns } = await attention(db, "confidential", Date.now() + 60_000);
  expect(concerns.map(({ title }) => title)).toEqual(["main is not running"]);
});

test("waiting requests, unknown orders, halts and incidents need attention, the worst first", async () => {
  await main.file("buy", 70, "AAA");
  const silent = await testDesk({ db, name: "silent", config: { faults: { drop: 1 } } });
  await silent.file("buy", 1);
  await impose(db, { mode: "halt", desk: "silent", symbol: "BBB", by: operator.person.id });
  const incident = { desk: required(main.record, "desk").id, seq: 1, title: "It broke", detail: "On AAA", raisedAt: 0 };
  await db.insert(incidents).values(incident);

  const running = async () => (await titles()).filter((title) => !title.endsWith("not running"));
  expect(await running()).toEqual([
    "Halted: BBB on silent",
    "It broke on main",
    "1 order in an unknown state on silent",
    "1 request waiting on main",
  ]);
  expect(JSON.stringify(await uncleared.desks.attention())).not.toContain("On AAA");
  await api.manageDesks.closeIncident({ ...desk, seq: 1 });
  expect(await running()).not.toContain("It broke on main");
  const { concerns } = await attention(db, "confidential", Date.now() + 60_000);
  expect(concerns.map(({ title }) => title).filter((title) => title.endsWith("running"))).toEqual([
    "2 desks are not running",
  ]);
});

test("the live stream folds many commits into few messages, and ends with its person's access", async () => {
  const leaver = await signedInContext(db, "leaver", ["reviewer"]);
  const stream = (await appRouter.createCaller(leaver).live.changes())[Symbol.asyncIterator]();
  const nextNews = async (): Promise<string[]> => {
    const { desks } = (await stream.next()).value;
    return desks.length > 0 ? desks : nextNews();
  };
  expect(await nextNews()).toEqual(["*"]);
  await main.step(5);
  expect(await nextNews()).toEqual(["main"]);

  await changeAccess(db, operator.person.id, { person: leaver.person.id, grant: [], revoke: ["reviewer"] });
  await notifyChanged(db);
  await expect(stream.next()).rejects.toMatchObject({ code: "FORBIDDEN" });
});

test("the live stream brings the new answers of the queries that it watches", async () => {
  const query = { path: "desks.get", input: JSON.stringify(desk), desk: "main" };
  const received = new Received();
  const days = new Set();
  for await (const { answers } of await api.live.changes([query])) {
    received.take(answers);
    if (days.add(received.answerTo(query).value.date).size === 2) break;
    if (answers.isFirst) await main.step();
  }
  expect([...days].at(-1)).toBe((await api.desks.get(desk)).date);
});

test("streams that open together share their first round, and a later one does not", async () => {
  async function firstRound() {
    for await (const { round } of changes(db)) return round;
  }
  const [one, other] = await Promise.all([firstRound(), firstRound()]);
  expect(other).toBe(one);
  expect(await firstRound()).not.toBe(one);
});

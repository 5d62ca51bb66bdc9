import { sql } from "drizzle-orm";
import { afterEach, beforeEach, expect, test } from "vitest";
import { changeAccess } from "@/server/auth/access";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { haltReport } from "@/server/orchestrator/halt-report";
import { impose } from "@/server/orchestrator/halts";
import { createDesk, deskNamed, statusOf } from "@/server/orchestrator/registry";
import { testDatabase } from "@/server/testing/database";
import { NO_LIMITS, SCRIPTED } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { staffedDesk } from "@/server/testing/operators";
import { addPerson } from "@/server/testing/people";
import { controlsInForce } from "./in-force";
import { askToResume, countersignResume, declineResume } from "./resume";

let db: Awaited<ReturnType<typeof testDatabase>>["db"];
let drop: () => Promise<void>;
beforeEach(async () => {
  ({ db, drop } = await testDatabase());
});
afterEach(() => drop());

const halt = (scope = {}) => impose(db, { mode: "halt", by: "host", ...scope });
const status = async (name) => statusOf(db, await deskNamed(db, name));
const operator = (name) => addPerson(db, name, ["operator"], "confidential");
const resultOf = async (t, ...order) => (await t.ending(await t.file(...order)))?.result ?? "sent";
const newDesk = (name, kind) =>
  createDesk(db, {
    name,
    kind,
    policy: NO_LIMITS,
    config: deskConfigSchema.parse({ feed: { kind: "folder", path: "", fingerprint: "" } }),
  });
const auditKinds = async () =>
  (await db.execute(sql`select entry from audit_entries where entry like '%"control":%' order by index`)).map(
    ({ entry }) => JSON.parse(entry),
  );

async function deskWithSpy() {
  const placed = [];
  const t = await staffedDesk(db, {
    broker: (paper) => ({
      ...paper,
      async place(order) {
        placed.push(order.quantity);
        await t.onPlace?.();
        return paper.place(order);
      },
    }),
  });
  return { t, placed };
}

test.each([false, true])(
  "an order that is committed but not yet sent stays unsent after a halt (restart: %s)",
  async (restart) => {
    const { t, placed } = await deskWithSpy();
    t.take("buy", 10);
    await t.desk.commit();
    await halt();
    if (restart) await t.restart();
    await t.settle();
    await t.step();
    expect([placed, t.desk.summary().orders, await status(t.name)]).toEqual([[], [], "halted"]);
    expect(await resultOf(t, "buy", 1)).toBe("halted");
  },
);

test("a halt commits while a send is under way, and the next send does not begin", async () => {
  const { t, placed } = await deskWithSpy();
  t.onPlace = halt;
  t.take("buy", 10);
  t.take("buy", 11, "BBB");
  await t.settle();
  await t.step();
  expect([placed, t.desk.summary().positions]).toEqual([["10"], []]);
});

test("it voids what waits, cancels what works, and reports what filled first", async () => {
  const person = await operator("day");
  const fills = (clientId) => [{ id: `${clientId}/1`, date: "2021-04-01", quantity: "4", price: "100", fee: "0.4" }];
  let cancels = 0;
  const t = await staffedDesk(db, {
    broker: (paper) => ({
      ...paper,
      cancel: async (clientId) => [{ clientId, status: "cancelled", fills: cancels++ ? [] : fills(clientId) }],
    }),
  });
  await t.file("buy", 10);
  await t.file("buy", 11);
  await t.escalate(person, 60, "BBB");
  const { id } = await halt();
  expect(await haltReport(db, id, "confidential")).toEqual({
    orders: [],
    withheld: 0,
    pending: [{ desk: t.name, running: false }],
  });
  await t.settle();
  const { orders, pending } = await haltReport(db, id, "confidential");
  expect(orders.map(({ quantity, end, filled }) => [quantity, end, filled])).toEqual([
    ["10", "cancelled", "4"],
    ["11", "cancelled", "0"],
    ["60", "voided", "0"],
  ]);
  expect([pending, await t.waiting(person)]).toEqual([[], []]);
  expect(await haltReport(db, id, "internal")).toMatchObject({ orders: [], withheld: 3 });
});

test.each([
  [{ symbol: " aaa " }, ["halted", "sent", "halted"], "active"],
  [{ agent: SCRIPTED.toUpperCase() }, ["halted", "halted", "halted"], "active"],
  [{ agent: "portfolio" }, ["sent", "sent", "sent"], "active"],
  [{ mode: "reduce-only" }, ["halted", "halted", "sent"], "reduce-only"],
  [{ desk: "other" }, ["sent", "sent", "sent"], "active"],
])("%o covers what it names and no more", async (scope, results, state) => {
  const t = await staffedDesk(db);
  await newDesk("other", "paper");
  await t.file("buy", 10);
  await t.step();
  await halt(scope);
  await t.settle();
  expect([await resultOf(t, "buy", 1), await resultOf(t, "buy", 1, "BBB"), await resultOf(t, "sell", 1)]).toEqual(
    results,
  );
  expect(await status(t.name)).toBe(state);
});

test("what would stop nothing is refused, and leaves no trace", async () => {
  await newDesk("one", "paper");
  await expect(halt({ desk: "two" })).rejects.toThrow("no desk named two");
  await expect(halt({ agent: "bull" })).rejects.toThrow("These do: portfolio");
  await expect(halt({ symbol: "A, B" })).rejects.toThrow("A symbol has");
  await expect(halt({ symbol: "" })).rejects.toThrow("A symbol has");
  expect([(await controlsInForce(db)).controls, await auditKinds()]).toEqual([[], []]);
});

test("paper desks made during or after a halt are under it, and later backtests are not", async () => {
  await newDesk("running", "backtest");
  const names = ["a", "b", "c", "d", "e", "f"];
  await Promise.all(names.flatMap((name) => [newDesk(name, "paper"), ...(name === "c" ? [halt()] : [])]));
  await newDesk("later", "backtest");
  const t = await staffedDesk(db);
  expect(await Promise.all([...names, "running", "later"].map(status))).toEqual([...Array(7).fill("halted"), "active"]);
  expect(await resultOf(t, "buy", 1)).toBe("halted");
  expect([(await halt()).wasInForce, await status("later"), (await controlsInForce(db)).controls.length]).toEqual([
    true,
    "halted",
    1,
  ]);
});

test("resuming takes a reason and a second person, and then reaches every desk", async () => {
  const [day, night] = [await operator("day"), await operator("night")];
  const desks = [await staffedDesk(db), await staffedDesk(db)];
  const { id } = await halt({ by: day.id, reason: "The feed looks wrong" });
  await expect(countersignResume(db, id, night.id)).rejects.toThrow("Nobody is asking");
  await expect(askToResume(db, id, day.id, " ")).rejects.toThrow("Say why");
  expect(await askToResume(db, id, day.id, "The feed is mended")).toEqual({ resumed: false });
  await expect(countersignResume(db, id, day.id)).rejects.toThrow("somebody else");
  expect((await controlsInForce(db)).controls).toMatchObject([
    { by: "day", reason: "The feed looks wrong", resume: { reason: "The feed is mended" } },
  ]);

  await countersignResume(db, id, night.id);
  for (const t of desks) {
    await t.settle();
    expect([await status(t.name), await resultOf(t, "buy", 1)]).toEqual(["active", "sent"]);
  }
  const entries = await auditKinds();
  expect(entries.map(({ kind, actor }) => [kind, actor])).toEqual([
    ["control.imposed", day.id],
    ["control.resume-requested", day.id],
    ["control.lifted", night.id],
  ]);
  expect(JSON.stringify([entries, await db.execute(sql`select * from controls`)])).not.toContain("The feed");
});

test("a request to resume ends when anyone declines it, halts again, or revokes its author's role", async () => {
  const [day, night] = [await operator("day"), await operator("night")];
  const admin = await addPerson(db, "admin", ["admin"]);
  const { id } = await halt();
  for (const overrule of [
    () => declineResume(db, id, admin.id),
    halt,
    () => changeAccess(db, admin.id, { person: day.id, grant: [], revoke: ["operator"] }),
  ]) {
    await askToResume(db, id, day.id, "Mended");
    await overrule();
    await expect(countersignResume(db, id, night.id)).rejects.toThrow(/Nobody is asking|may no longer/);
  }
});

test("a desk that takes in a lift does not mark a person's halt as lifted", async () => {
  const t = await staffedDesk(db);
  const { id } = await halt({ desk: t.name });
  await t.send({ do: "lift", id, by: ["host"] });
  expect((await controlsInForce(db)).controls).toHaveLength(1);
});

test("the only person resumes a rule's halt alone, stamped self-approved, and the peak starts afresh", async () => {
  const owner = await operator("owner");
  const t = await staffedDesk(db, {
    data: flatMarket({ bar: (symbol, day) => (symbol === "AAA" && day > 61 ? 10 : 100) }),
  });
  await t.answer(owner, { ...(await t.escalate(owner, 240)), choice: "approve" });
  await t.step(4);
  const { controls } = await controlsInForce(db);
  expect(controls).toMatchObject([
    { mode: "halt", by: null, desk: t.name, reason: expect.stringContaining("20% below its peak") },
  ]);
  expect(await askToResume(db, controls[0].id, owner.id, "Reviewed")).toEqual({ resumed: true });
  await t.step(2);
  expect([await status(t.name), await resultOf(t, "buy", 1, "BBB")]).toEqual(["active", "sent"]);
  expect((await auditKinds()).at(-1)).toMatchObject({ kind: "control.lifted", selfApproved: true });
});

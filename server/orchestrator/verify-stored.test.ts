import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { closeDatabase } from "@/db/connect";
import { auditInstall } from "@/server/observability/audit/install-log";
import { RESTORED_KIND } from "@/server/observability/audit/notary";
import { verifyLog } from "@/server/observability/audit/verify";
import { rewrite, sign, tamper, tradedDesk } from "@/server/testing/audit";
import { runCli } from "@/server/testing/cli";
import { testDatabase } from "@/server/testing/database";
import { testDesk } from "@/server/testing/desk";
import { alertConditions } from "./operations/conditions";
import { verifyStored } from "./verify-stored";

const original = await testDatabase();
afterAll(original.drop);
await tradedDesk(original.db, "desk");
const query = original.db.$client;
const [{ id: LOG }] = await query`select id from audit_logs where name = 'desk'`;
const lines = (await query`select entry from audit_entries where log = ${LOG} order by index`).map(
  ({ entry }) => entry,
);
const [{ seq: FILL }] = await query`select seq from fills order by seq`;
const [{ summary }] = await query`select summary from desks`;
const HELD = summary.positions[0].symbol;
await closeDatabase(original.db);

async function fresh(from?) {
  const { db, drop } = await testDatabase(from);
  onTestFinished(drop);
  return db;
}

const verify = async (db) => (await verifyStored(db, { log: "desk" }))[0];
const entry = (index) => `log = ${LOG} and index = ${index}`;
const setEntries = (entries) =>
  entries.map((line, index) => `update audit_entries set entry = '${line}' where ${entry(index)}`).join(";");
const setHead = ({ size, head }) => `update audit_logs set size = ${size}, head = '\\x${head}' where id = ${LOG}`;
const CUT = lines.length - 50;
const dropTail = `delete from audit_entries where log = ${LOG} and index >= ${CUT}`;
const dropTailAndHead = `${dropTail}; ${setHead({ size: CUT, head: JSON.parse(lines[CUT]).prev })}`;
const forged = rewrite(lines, 300);
const rewriteAll = `${setEntries(forged.entries)}; ${setHead(forged.to)}`;
const setSummary = (changed) => `update desks set summary = '${JSON.stringify({ ...summary, ...changed })}'`;

test("an untouched copy verifies", async () => {
  expect(await verify(await fresh(original))).toMatchObject({
    state: "verified",
    entries: lines.length,
    signed: lines.length,
  });
});

describe("on a copy of the database, verification fails and says where", () => {
  test.each([
    [
      "an edited entry",
      `update audit_entries set entry = replace(entry, '"at":"2', '"at":"1') where ${entry(300)}`,
      "entry 300",
    ],
    ["an entry that is not JSON", `update audit_entries set entry = 'x' where ${entry(300)}`, "entry 300"],
    ["a deleted entry", `delete from audit_entries where ${entry(300)}`, "entry 300"],
    ["two swapped entries", setEntries(lines.slice(0, 302).toSpliced(300, 2, lines[301], lines[300])), "entry 300"],
    ["the last 50 entries dropped", dropTail, `entries ${CUT} to ${lines.length - 1}`],
    ["the same, with the head moved back", dropTailAndHead, `entries ${CUT} to ${lines.length - 1}`],
    ["an edit with every later hash recomputed", rewriteAll, "entries 256 to 511"],
    [
      "the same, with the stored subtrees gone",
      `${rewriteAll}; delete from audit_subtrees`,
      `entries 0 to ${lines.length - 1}`,
    ],
    [
      "an edited event payload",
      `update events set payload = replace(payload::text, '"fee":"', '"fee":"1')::json where seq = ${FILL}`,
      `event desk.${FILL}`,
    ],
    ["an event moved in time", "update events set time = time + 1 where seq = 900", "event desk.900"],
    ["a deleted event", "delete from events where seq = 900", "event desk.900"],
    [
      "an added event",
      "insert into events select seq + 1000000, decision, time, recorded_at, confidence, desk, shape, hash, subject, parents, payload from events where seq = 9",
      expect.stringMatching(/^event desk\.\d+$/),
    ],
    [
      "an edited position",
      setSummary({ positions: summary.positions.with(0, { ...summary.positions[0], quantity: "1" }) }),
      `the desk's summary, at positions.${HELD}.quantity`,
    ],
    ["a summary without positions", setSummary({ positions: null }), "the desk's summary"],
    [
      "edited trust",
      setSummary({ agents: summary.agents.map((agent) => ({ ...agent, trust: 1 })) }),
      expect.stringMatching(/agents\..+\.trust$/),
    ],
    ["edited cash", setSummary({ cash: "1.00" }), "the desk's summary, at cash"],
    ["an edited fill", `update fills set price = 1 where seq = ${FILL}`, `fill desk.${FILL}, at price`],
    ["a deleted fill", `delete from fills where seq = ${FILL}`, `fill desk.${FILL}`],
    [
      "an edited order",
      "update orders set state = 'cancelled' where state = 'filled'",
      expect.stringMatching(/^order desk\.\d+, at state$/),
    ],
    [
      "an edited decision",
      "update decisions set dissent = true where not dissent",
      expect.stringMatching(/^decision desk\.\d+, at dissent$/),
    ],
    [
      "a hidden decision",
      "delete from decisions where result = 'filled'",
      expect.stringMatching(/^decision desk\.\d+$/),
    ],
    [
      "an added decision",
      "update decisions set seq = -seq where result = 'filled'",
      expect.stringMatching(/^decision /),
    ],
    ["the whole log deleted", "delete from audit_logs; delete from desks", "the log"],
  ])("%s", async (_, statements, where) => {
    const db = await fresh(original);
    await tamper(db, statements);
    expect(await verify(db)).toMatchObject({ state: "failed", finding: { where } });
  });
});

test("a check from the command line raises the alert, and one that passes ends it", async () => {
  const { db, url, drop } = await testDatabase(original);
  onTestFinished(drop);
  async function alertsAfter(statement) {
    await tamper(db, statement);
    const { status } = await runCli(["audit", "verify"], { env: { DATABASE_URL: url } });
    const conditions = await alertConditions(db, Date.now());
    return [status, conditions.filter(({ kind }) => kind === "audit-failed").map(({ subject }) => subject)];
  }
  expect(await alertsAfter("update fills set price = price + 1")).toEqual([1, ["desk"]]);
  expect(await alertsAfter("update fills set price = price - 1")).toEqual([0, []]);
});

test("a database cannot shed its checkpoints by claiming a restore", async () => {
  const db = await fresh(original);
  const [{ install }] = await db.$client`select install from key_fingerprint`;
  await tamper(db, rewriteAll);
  await db.transaction((tx) =>
    auditInstall(tx, { kind: RESTORED_KIND, actor: "host", branch: `${install}/restores/x` }),
  );
  expect((await verify(db)).state).toBe("failed");
});

test("a position edited in the snapshot fails", async () => {
  const db = await fresh();
  const t = await testDesk({ db, name: "desk", snapshotEvery: 1 });
  await t.file("buy", 10);
  await t.step();
  expect((await verify(db)).finding).toBeNull();
  await tamper(db, `update snapshots set body = jsonb_set(body::jsonb, '{state,book,positions,AAA,quantity}', '"11"')`);
  expect((await verify(db)).finding).toMatchObject({
    where: "the snapshot, at book.positions.AAA.quantity",
    values: 'The database has "11", and the events give "10".',
  });
});

test.each([
  ["rewritten", rewriteAll, "no longer give the root"],
  ["cut short", dropTailAndHead, "no longer give the root|Missing"],
])("no checkpoint is signed over a log that was %s", async (_, statements, problem) => {
  const db = await fresh(original);
  await tamper(db, statements);
  await expect(sign(db, "desk")).rejects.toThrow(new RegExp(problem));
});

test("a database cannot shed its checkpoints by naming another install", async () => {
  const db = await fresh(original);
  await verify(db);
  await tamper(db, `${rewriteAll}; update key_fingerprint set install = gen_random_uuid()`);
  expect((await verify(db)).state).toBe("failed");
});

test("a log is unanchored until it is signed, and verifies while its desk commits", async () => {
  const db = await fresh();
  const t = await testDesk({ db, name: "desk" });
  const before = await verify(db);
  expect(before).toMatchObject({ state: "unanchored", signed: 0 });
  await sign(db, "desk");
  async function commitMore() {
    await t.file("buy", 1);
    await t.step();
    await sign(db, "desk");
  }
  expect(await verifyStored(db, { log: "desk", onProgress: commitMore })).toMatchObject([
    { state: "verified", entries: before.entries },
  ]);
  expect((await verify(db)).entries).toBeGreaterThan(before.entries);
});

test("the core checks a desk that is kept in memory", async () => {
  const { memory } = await testDesk();
  const hashesOf = (seqs) => new Map(seqs.map((seq) => [seq, memory.records[seq - 1].event.hash]));
  const events = { lastSeq: memory.records.length, pages: memory.records.map((record) => [record]), hashesOf };
  const check = (entries) => verifyLog({ name: "test", entries: [entries], events });
  expect(await check(memory.entries)).toEqual({
    entries: memory.entries.length,
    events: events.lastSeq,
    finding: null,
  });
  expect((await check(memory.entries.slice(0, 1))).finding.problem).toContain("No entry seals it");
});

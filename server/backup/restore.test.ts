import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withBareDatabase } from "@/db/connect";
import { queueJob } from "@/db/job-queue";
import { askToResume } from "@/server/api/halts/resume";
import { Notary } from "@/server/observability/audit/notary";
import { checkKeys } from "@/server/observability/keys/secrets";
import { Desk } from "@/server/orchestrator/desk";
import { startJob } from "@/server/orchestrator/jobs/jobs";
import { verifyJob } from "@/server/orchestrator/jobs/verify-job";
import { PostgresStore } from "@/server/orchestrator/postgres-store";
import { statusOf } from "@/server/orchestrator/registry";
import { verifyStored } from "@/server/orchestrator/verify-stored";
import { scratchFolder, sign, tamper } from "@/server/testing/audit";
import { testDesk } from "@/server/testing/desk";
import { emptyTarget, newInstall, restoreFile, takeBackup } from "@/server/testing/installs";
import { addPerson, trySignIn } from "@/server/testing/people";
import { paperLedger } from "@/server/trading/brokers/paper-ledger";
import { backUp } from "./back-up";

const CHECKED = { erasuresChecked: true };

/** Every table's rows, and all that the catalog says of indexes, constraints, triggers and sequences. */
async function contentsOf({ $client: sql }) {
  const contents = {};
  for (const { tablename } of await sql`select tablename from pg_tables where schemaname = 'public'`)
    contents[tablename] = (await sql`select t::text from ${sql(tablename)} t order by 1`).map(({ t }) => t);
  const schema = await sql`
    select indexdef as line from pg_indexes where schemaname = 'public'
    union select conname || pg_get_constraintdef(oid) from pg_constraint where connamespace = 'public'::regnamespace
    union select pg_get_triggerdef(oid) || tgenabled::text from pg_trigger where not tgisinternal order by 1`;
  return { ...contents, schema: schema.map(({ line }) => line) };
}

test("brings back every table, waiting job and file, also where commands have made an empty install", async () => {
  const { db, home } = await newInstall();
  const person = await addPerson(db, "Zoë \\N\t😀", ["admin"]);
  const desk = await testDesk({ db });
  await desk.file("buy", 10);
  await desk.step(2);
  const job = await startJob(db, verifyJob, { log: "test" }, { by: person });
  await db.$client`update countersign_jobs.job set state = 'active'`;
  await db.$client`create table theirs as select 1`;
  mkdirSync(join(home, "data", "my prices"), { recursive: true });
  writeFileSync(join(home, "data", "my prices", "bärs.csv"), "date\r\n");
  writeFileSync(join(home, "mcp.json"), "{}");
  symlinkSync(scratchFolder(), join(home, "data", "linked"));
  const file = await takeBackup();
  const { theirs: _, ...before } = await contentsOf(db);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const target = await newInstall();
  await checkKeys(target.db);
  writeFileSync(join(target.home, "mcp.json"), "mine");
  const restored = await restoreFile(file, CHECKED);
  const after = await contentsOf(restored.db);
  const grown = ["audit_entries", "inbox", "controls"];
  for (const table of grown) expect(after[table]).toEqual(expect.arrayContaining(before[table]));
  const rest = (contents) => Object.entries(contents).filter(([name]) => ![...grown, "audit_logs"].includes(name));
  expect(Object.fromEntries(rest(after))).toEqual(Object.fromEntries(rest(before)));

  expect(await restored.db.$client`select id, state from countersign_jobs.job where name = 'long'`).toEqual([
    { id: job, state: "created" },
  ]);
  expect(readdirSync(target.home).sort()).toEqual(["checkpoints", "data", "keys", "mcp.json"]);
  expect(readdirSync(join(target.home, "data"))).toEqual(["my prices"]);
  expect(readFileSync(join(target.home, "data", "my prices", "bärs.csv"), "utf8")).toBe("date\r\n");
  expect([restored.kept, readFileSync(join(target.home, "mcp.json"), "utf8")]).toEqual([["mcp.json"], "mine"]);
  expect((await testDesk({ db: restored.db, name: "next" })).record.id).toBe(desk.record.id + 1);
  expect(await trySignIn(restored.db, person.email)).not.toBeNull();
});

test("stray files in the home do not make a backup that cannot be restored", async () => {
  const { db, home } = await newInstall();
  await addPerson(db, "admin", ["admin"]);
  await sign(db, "_install");
  const { branch } = await Notary.of(db);
  const strays = ["keys/._install.key", "keys/install copy.key", `checkpoints/${branch}/._a.checkpoint`, "data"];
  for (const name of strays) writeFileSync(join(home, name), "x");
  const file = join(scratchFolder(), "backup.zip");
  const { leftOut } = await withBareDatabase((bare) => backUp(bare, file));

  await emptyTarget();
  expect((await restoreFile(file, CHECKED)).logs).toMatchObject([{ state: "verified" }]);
  expect(leftOut).toEqual([...strays.slice(0, 2), "checkpoints/._a.checkpoint", "data"]);
});

test.each(["public", "public, drizzle"])(
  "restores into a database that was emptied by dropping %s",
  async (schemas) => {
    const { db } = await newInstall();
    const job = await startJob(db, verifyJob, { log: "_install" }, { by: await addPerson(db, "admin", ["admin"]) });
    const file = await takeBackup();
    await queueJob(db, "short", {});
    await db.execute(`drop schema ${schemas} cascade; create schema public`);

    const restored = await restoreFile(file);
    expect(await restored.db.$client`select id from countersign_jobs.job`).toEqual([{ id: job }]);
  },
);

test("a backup verifies although a desk trades, logs are signed and people join while it is made", async () => {
  const { db } = await newInstall();
  const desk = await testDesk({ db });
  let isDone = false;
  const backup = takeBackup().finally(() => {
    isDone = true;
  });
  for (let round = 0; !isDone; round++) {
    await desk.file(round % 2 ? "sell" : "buy", 1);
    await Promise.all([sign(db, "test"), addPerson(db, `person${round}`, ["reviewer"]), sign(db, "_install")]);
  }
  const file = await backup;

  await emptyTarget();
  const { db: restored } = await restoreFile(file, CHECKED);
  expect(await verifyStored(restored)).toMatchObject([{ state: "verified" }, { state: "verified" }]);
});

test("an order in the outbox is never sent, and people can resume", async () => {
  const { db } = await newInstall();
  const operator = await addPerson(db, "operator", ["operator"]);
  const { desk, record, market, take } = await testDesk({ db });
  take("buy", 10);
  await desk.commit();
  expect(await db.$client`select agent from outbox`).toEqual([{ agent: "broker" }]);
  const file = await takeBackup();

  await emptyTarget();
  const { db: restored, halted } = await restoreFile(file, CHECKED);
  expect([halted, await statusOf(restored, record)]).toEqual([["test"], "halted"]);
  const [store, ledger] = [new PostgresStore(restored, record), paperLedger(restored, record.id)];
  const reopened = await Desk.open({ ...record, market, store, ledger, ports: { now: Date.now, async sleep() {} } });
  await reopened.settle();
  await reopened.commit();
  expect(await restored.$client`select from outbox union all select from paper_orders`).toHaveLength(0);

  const [{ id }] = await restored.$client`select id from controls`;
  await askToResume(restored, id, operator.id, "The books agree.");
  expect(await statusOf(restored, record)).toBe("active");
});

test("refuses a database or a home that another install uses", async () => {
  await addPerson((await newInstall()).db, "first", ["admin"]);
  const file = await takeBackup();
  const { db, home } = await newInstall();
  const { email } = await addPerson(db, "second", ["admin"]);

  await expect(restoreFile(file, CHECKED)).rejects.toThrow("This database is in use");
  await emptyTarget(home);
  await expect(restoreFile(file, CHECKED)).rejects.toThrow("holds the keys of another install");
  expect(await trySignIn(db, email)).not.toBeNull();
});

test("a log that fails its check leaves nothing behind, unless that is allowed", async () => {
  const { db } = await newInstall();
  await testDesk({ db });
  await tamper(db, "update events set time = time + 1 where seq = 3");
  const file = await takeBackup();

  const home = await emptyTarget();
  await expect(restoreFile(file)).rejects.toThrow("the log test fails at event test.3");
  expect(readdirSync(home)).toEqual([]);
  const tables = await withBareDatabase(({ $client }) => $client`select from pg_tables where schemaname = 'public'`);
  expect(tables).toHaveLength(0);

  const { db: restored } = await restoreFile(file, { allowBroken: true });
  const [{ entry }] = await restored.$client`select entry from audit_entries where entry like '%install.restored%'`;
  expect(JSON.parse(entry)).toMatchObject({ actor: "host", broken: ["test"] });
});

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import postgres from "postgres";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import type { Database } from "@/db/client";
import { closeDatabase, openDatabase } from "@/db/connect";
import { jobQueue } from "@/db/job-queue";
import { appRouter } from "@/server/api/root";
import { personOfSession } from "@/server/auth/sessions";
import { loadMarket } from "@/server/orchestrator/feeds";
import { holdDesk } from "@/server/orchestrator/hold-desk";
import { keysOf } from "@/server/orchestrator/live/keys";
import { bearerOf } from "@/server/orchestrator/outside/tokens";
import { deskNamed } from "@/server/orchestrator/registry";
import { scratchFolder } from "./audit";
import { runCli } from "./cli";
import { emptyDatabase } from "./database";
import { emptyTarget } from "./installs";
import { trySignIn } from "./people";
import { deleteHome, scratchHome } from "./scratch-home";

// What version 0.1.0 stored. If this fails, users' data no longer opens: mend the code, and leave the files alone.

const fixture = (name: string) => join(import.meta.dirname, "fixtures", "0.1.0", name);
const KEY = fixture("audit-export/key.vkey");
const AGENT_TOKEN = "cs_ybslAWkIPB9XKNmAh6YO5fg3G9KFx4QQ6et9Ga5fLBk";
const WAITING_JOB = "dd4fb7f9-872f-4661-9b2c-66c34e9080da";
const LOGS = [
  { log: "_install", state: "verified", signed: 22 },
  { log: "halfway", state: "verified", signed: 154, events: 1243 },
  { log: "growth", state: "verified", signed: 23, events: 52 },
  { log: "paper", state: "verified", signed: 233, events: 1731 },
];

async function countersign(...args: string[]) {
  const { status, stdout, stderr } = await runCli([...args, "--json"]);
  expect(status, stdout + stderr).toBe(0);
  return JSON.parse(stdout);
}

describe("the files", () => {
  test("an audit export verifies", async () => {
    const { logs } = await countersign("audit", "verify", "--dir", fixture("audit-export"), "--key", KEY);
    expect(logs).toMatchObject([{ log: "paper", state: "verified", entries: 233 }]);
  });

  test("a decision file is intact, and its verdict follows", async () => {
    const check = await countersign("decision", "verify", fixture("decision.json"), "--key", KEY);
    expect(check).toMatchObject({ ok: true, decision: "paper.692", verdict: "escalate", result: "filled", events: 55 });
    expect(check.steps).toEqual(expect.arrayContaining(["Stances", "Votes", "Size", "Gates"]));
  });

  test("a policy file passes its tests", async () => {
    const { tests } = await countersign("policy", "check", fixture("policy.yaml"));
    expect(tests).toMatchObject([{ verdict: "escalate" }, { verdict: "deny" }]);
  });
});

test("a backup restores, verifies and starts halted, and so does a backup of that", async () => {
  let file = fixture("backup.zip");
  for (const installEntries of [22, 25]) {
    await emptyTarget();
    const { logs, halted } = await countersign("restore", file, "--erasures-checked");
    expect(logs).toMatchObject([{ ...LOGS[0], signed: installEntries }, ...LOGS.slice(1)]);
    expect(halted).toEqual(["halfway", "growth", "paper"]);
    ({ file } = await countersign("backup", "--out", join(scratchFolder(), "backup.zip")));
  }
});

describe("the database", () => {
  const home = scratchHome();
  let stored: Awaited<ReturnType<typeof emptyDatabase>>;
  const earlyBackup = join(home, "before-upgrade.zip");
  let db: Database;
  let api: ReturnType<typeof appRouter.createCaller>;

  beforeAll(async () => {
    stored = await emptyDatabase();
    const sql = postgres(stored.url, { max: 1 });
    await sql.unsafe(brotliDecompressSync(readFileSync(fixture("database.sql.br"))).toString()).simple();
    await sql`insert into public.notice_channels values ('email', '')`;
    await sql`
      insert into pgboss.job (name, data, state, retry_count)
      values ('notices-email', '{"title": "Being sent"}', 'active', 1), ('long', '{"of": "another program"}', 'created', 0)`;
    await sql.end();
    cpSync(fixture("test-home"), home, { recursive: true });
    vi.stubEnv("COUNTERSIGN_HOME", home).stubEnv("DATABASE_URL", stored.url);
    await countersign("backup", "--out", earlyBackup);
    db = await openDatabase();
  });

  afterAll(async () => {
    vi.unstubAllEnvs();
    await closeDatabase(db);
    await stored.drop();
    deleteHome(home);
  });

  test("migrates, and verifies against its checkpoints", async () => {
    expect((await countersign("audit", "verify")).logs).toMatchObject(LOGS);
  });

  test("keeps its waiting jobs, also in a backup made before it migrates, and leaves another program's", async () => {
    const files = unzipSync(readFileSync(earlyBackup));
    expect(strFromU8(files["database/countersign_jobs.job.tsv"])).toContain(WAITING_JOB);
    expect(await jobQueue(db).fetch("long", { batchSize: 9 })).toMatchObject([{ id: WAITING_JOB }]);
    expect(await jobQueue(db).fetch("notices-email")).toMatchObject([{ data: { title: "Being sent" } }]);
    expect(await db.$client`select data->>'of' as of from pgboss.job`).toEqual([{ of: "another program" }]);
    await db.$client`delete from notice_channels`;
  });

  test("lets its people and its agent in, and opens what was sealed", async () => {
    const session = await trySignIn(db, "admin@example.com");
    api = appRouter.createCaller({ db, session, person: await personOfSession(db, session), client: "127.0.0.1" });
    expect(await api.erasure.subjects()).toMatchObject([
      { name: "admin", email: "admin@example.com" },
      { name: "compliance" },
      { name: "operator" },
      { name: "Erased person", email: "" },
    ]);
    expect(await bearerOf(db, AGENT_TOKEN)).toMatchObject({ agent: "ext-watcher", scopes: ["read"] });
    expect(await keysOf(db, { service: "finnhub", isReal: false })).toEqual({ key: "test-data-not-a-key" });
  });

  test("shows its decisions, approvals and policy", async () => {
    const { rows } = await api.decisions.list({ desk: "paper", result: "filled" });
    expect(rows).toMatchObject([
      { id: "paper.816", symbol: "BUMREM", quantity: "53" },
      { id: "paper.692", symbol: "CAPLEN", quantity: "52" },
    ]);
    const { account, events } = await countersign("decision", "show", "paper.692");
    expect(events).toHaveLength(55);
    expect(account.join(" ")).toContain("approved by operator");
    expect(JSON.stringify(await api.approvals.card({ id: "paper.718" }))).toContain("Test data: within the plan.");
    expect((await api.approvals.waiting()).folds).toMatchObject([{ first: { id: "paper.1731" } }]);
    expect((await api.policies.version({ number: 2 })).files).toContainEqual({
      name: "house-rules",
      source: readFileSync(fixture("policy.yaml"), "utf8"),
    });
  });

  test("continues its backtest to the result that 0.1.0 reached", async () => {
    const report = await countersign(
      "backtest",
      "--data",
      fixture("market"),
      "--from",
      "2015-11-02",
      "--name",
      "halfway",
    );
    expect(report).toMatchObject(JSON.parse(readFileSync(fixture("backtest-report.json"), "utf8")));
  });

  test("trades on from its snapshot, and still verifies", async () => {
    for (const name of ["paper", "growth"]) {
      const record = await deskNamed(db, name);
      await holdDesk(db, record, await loadMarket(record.config.feed, db), async (desk) => {
        await desk.settle();
        await desk.step();
        await desk.settle();
        await desk.commit();
      });
    }
    const { date, positions } = (await deskNamed(db, "paper")).summary;
    expect(date).toBe("2020-02-20");
    expect(positions.map(({ symbol, quantity }) => `${quantity} ${symbol}`).sort()).toEqual(["52 CAPLEN", "53 BUMREM"]);
    expect(await api.approvals.card({ id: "paper.1731" })).toMatchObject({ state: "expired" });
    expect((await countersign("audit", "verify")).ok).toBe(true);
  });
});

import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { jobs } from "@/db/schema/jobs";
import { processes } from "@/db/schema/operations";
import { runs } from "@/db/schema/runs";
import { GuardrailExhausted } from "@/server/agents/usage";
import { firingAlerts } from "@/server/observability/alerts/alerts";
import { logReport } from "@/server/observability/logs/report";
import { saveChannel } from "@/server/observability/notices/channels";
import { WRITER_LOCK } from "@/server/orchestrator/channels";
import { deskNamed } from "@/server/orchestrator/registry";
import { HOUR_MS, MINUTE_MS } from "@/server/platform/durations";
import { log } from "@/server/platform/log";
import { takeTallies, tally } from "@/server/platform/tally";
import { type TestDatabase, testDatabase } from "@/server/testing/database";
import { scripted, testDesk } from "@/server/testing/desk";
import { deliverNext } from "@/server/testing/jobs";
import { startMailServer, startWebhook } from "@/server/testing/receivers";
import { heartbeats } from "./heartbeats";
import { checkHealth, whileWatching } from "./watch";
import { listWorkers } from "./workers";

let database: TestDatabase;
let db: TestDatabase["db"];
const [hook, mail] = [await startWebhook(), await startMailServer("the password")];

beforeEach(async () => {
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  takeTallies();
  database = await testDatabase();
  db = database.db;
});
afterEach(() => database.drop());
afterAll(() => Promise.all([hook.stop(), mail.stop()]));

async function firing(afterMs = 0) {
  await checkHealth(db, Date.now() + afterMs);
  return (await firingAlerts(db)).map(({ kind, subject }) => `${kind} ${subject}`.trim()).sort();
}

test("a stopped feed raises one heartbeat alert at the webhook and by email, and it clears", async () => {
  await saveChannel(db, "host", { channel: "webhook", url: hook.url, secret: "a signing secret for tests" });
  await saveChannel(db, "host", {
    channel: "email",
    host: "127.0.0.1",
    port: mail.port,
    security: "none",
    user: "desk",
    password: "the password",
    from: "desk@example.com",
    to: ["operator@example.com"],
  });
  async function delivered() {
    for (const channel of ["webhook", "email"] as const) while (await deliverNext(db, channel));
    return hook.received.map(({ body }) => JSON.parse(body).notice.kind);
  }
  const desk = await testDesk({ db });
  expect(await firing()).toEqual([]);

  // No further day reaches the desk, and two processes notice at once.
  await Promise.all([firing(4 * MINUTE_MS), firing(4 * MINUTE_MS)]);
  expect(await firing(5 * MINUTE_MS)).toEqual(["stale-heartbeat test"]);
  expect(await delivered()).toEqual(["alert.stale-heartbeat"]);
  expect(mail.received).toMatchObject([{ message: expect.stringContaining("Subject: test has no heartbeat") }]);

  await desk.send({ do: "set-clock", paused: true, by: "host" });
  expect(await firing(6 * MINUTE_MS)).toHaveLength(1);
  expect(await firing(8 * MINUTE_MS)).toEqual([]);
  expect(await delivered()).toEqual(["alert.stale-heartbeat", "alert.cleared"]);
});

test("a desk that is held for an approval, finished or slow by choice is not stale, and a backtest has no heartbeat", async () => {
  await (await testDesk({ db, name: "held", config: { mode: "two-phase" } })).file("buy", 5);
  const slow = await testDesk({ db, name: "slow" });
  await slow.send({ do: "set-clock", secondsPerDay: 3600, by: "host" });
  await testDesk({ db, name: "over", config: { to: slow.market.sessions[60] } });
  await testDesk({ db, name: "backtest", kind: "backtest" });
  expect((await heartbeats(db, Date.now() + HOUR_MS)).map(({ pulse }) => pulse)).toEqual([
    "held",
    "unattended",
    "finished",
  ]);
});

test("a desk beats only while a worker holds it", async () => {
  await testDesk({ db });
  const { id } = await deskNamed(db, "test");
  const pulses = async () => (await heartbeats(db, Date.now())).map(({ pulse }) => pulse);
  await db.$client.begin(async (tx) => {
    await tx`select pg_advisory_xact_lock(${WRITER_LOCK}, ${id})`;
    expect(await pulses()).toEqual(["beating"]);
  });
  expect(await pulses()).toEqual(["unattended"]);
});

test("errors among answers are a spike only in number and share", async () => {
  tally("answer", "5xx", 4);
  expect(await firing()).toEqual([]);
  tally("answer", "2xx", 300);
  tally("answer", "4xx", 60);
  tally("answer", "5xx", 1);
  expect(await firing()).toEqual([]);
  tally("answer", "4xx", 100);
  tally("answer", "5xx", 40);
  expect(await firing()).toEqual(["http-errors 4xx", "http-errors 5xx"]);
  expect(await firing(10 * MINUTE_MS)).toEqual([]);
});

test("a process that fails is a fatal error, and three that end are repeated restarts", async () => {
  await expect(whileWatching(db, "worker", () => Promise.reject(new Error("Out of disk")))).rejects.toThrow();
  expect(await firing()).toEqual(["fatal-error"]);
  for (const _ of [1, 2]) await whileWatching(db, "worker", async () => {});
  tally("desk-restart", "council", 3);
  expect(await firing()).toEqual(["fatal-error", "restarts", "restarts council"]);
});

test("a process that goes silent is lost", async () => {
  await db.insert(processes).values({ name: "killed", version: "1", startedAt: new Date(), seenAt: new Date() });
  expect(await firing()).toEqual([]);
  expect(await firing(2 * MINUTE_MS)).toEqual(["fatal-error"]);
  expect(await listWorkers(db)).toMatchObject([{ state: "lost" }]);
});

test("a guardrail that is exhausted three times, and a run that comes to no choice, raise alerts", async () => {
  const desk = await testDesk({ db });
  await desk.send({ do: "set-clock", paused: true, by: "host" });
  const seq = await desk.file("buy", 5);
  const run = {
    desk: desk.record?.id ?? 0,
    seq,
    time: 0,
    onDemand: false,
    mind: "rules",
    version: "",
    researched: false,
  };
  await db.insert(runs).values({ ...run, startedAt: new Date() });
  for (const key of ["a", "b", "c"]) {
    expect(await firing()).toEqual([]);
    const drafts = [GuardrailExhausted.draft({ key, guardrail: "grounding", attempts: 3, reason: "Made up" })];
    desk.desk.take({ publisher: scripted, drafts });
    await desk.settle();
  }
  expect(await firing(31 * MINUTE_MS)).toEqual(["guardrails test scripted", "unfinished-run test"]);
});

test("a log's failed check is an alert until a later one passes", async () => {
  const verified = (finding: unknown, createdAt: Date) =>
    db.insert(jobs).values({
      kind: "verify",
      queue: "long",
      startedBy: "host",
      clearance: "internal",
      state: "done",
      input: { log: "council" },
      result: { finding },
      createdAt,
    });
  await verified({ where: "entry 3", problem: "Changed" }, new Date(1));
  tally("audit-failure", "other");
  expect(await firing()).toEqual(["audit-failed council", "audit-failed other"]);
  await verified(null, new Date(2));
  expect(await firing(20 * MINUTE_MS)).toEqual([]);
});

test("log volume and top errors are kept for a day", async () => {
  for (const message of ["Often", "Once", "Often"]) log("error", message);
  log("warn", "Not an error");
  const now = Date.now();
  await checkHealth(db, now);
  const { lines, topErrors } = await logReport(db, 30, now);
  expect(lines.at(-1)).toMatchObject({ all: 4, errors: 3 });
  expect(topErrors).toMatchObject([
    { label: "Often", count: 2 },
    { label: "Once", count: 1 },
  ]);
  await checkHealth(db, now + 26 * HOUR_MS);
  expect((await logReport(db, 30, now)).topErrors).toEqual([]);
});

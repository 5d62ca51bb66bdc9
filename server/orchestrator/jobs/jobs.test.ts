import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { afterAll, expect, test, vi } from "vitest";
import { z } from "zod";
import { ownConnection } from "@/db/client";
import { ring } from "@/db/job-bell";
import { MAX_JOB_RESTARTS } from "@/db/job-queue";
import { JOB_LOCK } from "@/server/orchestrator/channels";
import { CountersignError } from "@/server/platform/errors";
import { testDatabase } from "@/server/testing/database";
import { startWorker } from "@/server/testing/jobs";
import { claimNext } from "./claims";
import { cancelJob, latestJob, readJob, startJob } from "./jobs";
import { defineJob } from "./kind";
import { kindConsumers } from "./kind-consumers";
import { performJob } from "./perform";

const { db, drop } = await testDatabase();
const by = { id: "host", clearance: "confidential" as const };
const runs: string[] = [];

const double = defineJob({
  name: "double",
  queue: "short",
  input: z.object({ of: z.number() }),
  async run({ of }) {
    if (of < 0) throw new CountersignError("invalid", "It is negative.");
    if (of === 0) throw new Error("a private detail");
    return { twice: 2 * of };
  },
});

/** Waits to be stopped on its first run, and finishes on its second. */
const stubborn = defineJob({
  name: "stubborn",
  queue: "long",
  input: z.object({ tag: z.string() }),
  async run({ tag }, { signal, report }) {
    const isRepeat = runs.includes(tag);
    runs.push(tag);
    report({ done: 1, total: 2 });
    if (!isRepeat) await once(signal, "abort");
    return tag;
  },
});

/** It never polls unless told to, so that whatever it does was asked for by a notification. */
function worker({ pollMs = 3_600_000 } = {}) {
  const run = (claim, signal) => performJob(db, [double, stubborn], claim, signal);
  return startWorker(db, kindConsumers(db, run), { pollMs });
}

const untilIdle = async () => reaches(await startJob(db, double, { of: 1 }, { by }), { state: "done" });

const reaches = (id: string, wanted: object) =>
  expect.poll(() => readJob(db, id, "restricted"), { timeout: 20_000 }).toMatchObject(wanted);

afterAll(drop);

test("a job's result is for readers cleared as high as its starter", async () => {
  const id = await startJob(db, double, { of: 21 }, { by, subject: "answer" });
  worker();
  await reaches(id, { state: "done", result: { twice: 42 } });
  expect(await latestJob(db, double, "answer", "internal")).toMatchObject({ id, state: "done", result: null });
  await expect(cancelJob(db, id)).rejects.toThrow("already ended");
});

test("a job exists only if the transaction that started it commits", async () => {
  const attempt = db.transaction(async (tx) => {
    await startJob(tx, double, { of: 1 }, { by, subject: "undone" });
    throw new Error("undo");
  });
  await expect(attempt).rejects.toThrow("undo");
  expect(await latestJob(db, double, "undone", "restricted")).toBeNull();
  expect(await db.execute("select from countersign_jobs.job")).toHaveLength(0);
});

test("an expected failure keeps its words, and an unexpected one goes to the log", async () => {
  const log = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  worker();
  await reaches(await startJob(db, double, { of: -1 }, { by }), { state: "failed", error: "It is negative." });
  await reaches(await startJob(db, double, { of: 0 }, { by }), { error: expect.stringContaining("server's log") });
  expect(String(log.mock.calls)).toContain("a private detail");
  log.mockRestore();
});

test("a cancelled job stops, or never begins, and long work holds up no short work", async () => {
  const start = (tag: string) => startJob(db, stubborn, { tag }, { by });
  const [first, second, third] = [await start("first"), await start("second"), await start("third")];
  worker();
  await reaches(second, { state: "running", progress: { done: 1, total: 2 } });
  await untilIdle();
  for (const id of [third, first, second]) await cancelJob(db, id);
  for (const id of [third, first, second]) await reaches(id, { state: "cancelled", result: null, stopping: false });
  await expect.poll(() => db.execute("select from countersign_jobs.job"), { timeout: 20_000 }).toHaveLength(0);
  expect(runs).not.toContain("third");
});

test("another worker leaves a running job alone, and takes it over when its worker goes", async () => {
  const stopFirst = worker();
  const id = await startJob(db, stubborn, { tag: "handed over" }, { by });
  await reaches(id, { progress: { done: 1 } });
  worker();
  await untilIdle();
  expect(runs.filter((tag) => tag === "handed over")).toHaveLength(1);
  await stopFirst();
  await reaches(id, { state: "done", result: "handed over" });
});

test("work spreads over the workers", async () => {
  const taken = [[], []];
  const consumers = taken.map((ids) =>
    kindConsumers(db, async (claim, signal) => {
      ids.push(claim.id);
      await performJob(db, [stubborn], claim, signal);
    }).map((consumer) => ({ ...consumer, giveWayMs: 60_000 })),
  );
  const ids = [await startJob(db, stubborn, { tag: "a" }, { by }), await startJob(db, stubborn, { tag: "b" }, { by })];
  for (const each of consumers) startWorker(db, each);
  await expect.poll(() => taken.map(({ length }) => length), { timeout: 20_000 }).toEqual([1, 1]);
  for (const id of ids) await cancelJob(db, id);
  for (const id of ids) await reaches(id, { state: "cancelled" });
});

test("a worker that was cut off stops its job once another has taken it", async () => {
  const stopped = [];
  const endless = { ...stubborn, run: (_, { signal }) => once(signal, "abort").then(() => stopped.push(true)) };
  const id = await startJob(db, stubborn, { tag: "cut off" }, { by });
  runs.push("cut off");
  const [, long] = kindConsumers(db, (claim, signal) => performJob(db, [endless], claim, signal));
  startWorker(db, [{ ...long, giveWayMs: 60_000 }], { pollMs: 50 });
  await reaches(id, { state: "running" });
  await db.execute(sql`select pg_terminate_backend(pid) from pg_locks where classid = ${JOB_LOCK}
    and database = (select oid from pg_database where datname = current_database())`);
  worker({ pollMs: 50 });
  await reaches(id, { state: "done", result: "cut off" });
  await expect.poll(() => stopped, { timeout: 20_000 }).toEqual([true]);
});

test.each([
  ["returns", async () => "stale"],
  ["fails", () => Promise.reject(new CountersignError("invalid", "Stale."))],
  ["concludes", ({ conclude }) => conclude((tx) => startJob(tx, double, { of: 1 }, { by, subject: "stale" }))],
])("a frozen worker that wakes and %s writes nothing to a job that another has", async (tag, end) => {
  const id = await startJob(db, stubborn, { tag }, { by });
  const own = ownConnection(db);
  const claim = await claimNext(own, kindConsumers(db, async () => {})[1]);
  await own.$client.end();
  worker({ pollMs: 50 });
  const held = { state: "running", progress: { done: 1, total: 2 }, result: null, error: null };
  await reaches(id, held);

  async function run(_, context) {
    context.report({ done: 9, total: 9 });
    await sleep(300);
    return end(context);
  }
  await performJob(db, [{ ...stubborn, run }], claim, new AbortController().signal);
  expect(await readJob(db, id, "restricted")).toMatchObject(held);
  expect(await latestJob(db, double, "stale", "restricted")).toBeNull();
  await cancelJob(db, id);
  await reaches(id, { state: "cancelled" });
});

test("a job that is interrupted again and again fails at last", async () => {
  const run = vi.fn(async () => {});
  startWorker(db, kindConsumers(db, run));
  const id = await startJob(db, double, { of: 1 }, { by });
  await reaches(id, { state: "failed", error: expect.stringContaining("interrupted more than") });
  expect(run).toHaveBeenCalledTimes(MAX_JOB_RESTARTS + 1);
  expect(await db.execute("select from countersign_jobs.job")).toHaveLength(0);
});

test("a job that cannot begin for an outage waits, and uses up no restart", async () => {
  let refusals = MAX_JOB_RESTARTS + 1;
  async function run(claim, signal) {
    if (refusals-- === 0) return performJob(db, [double], claim, signal);
    await ring(db, claim.id);
    await db.execute("do $$ begin raise too_many_connections; end $$");
  }
  startWorker(db, kindConsumers(db, run));
  await reaches(await startJob(db, double, { of: 1 }, { by }), { state: "done" });
});

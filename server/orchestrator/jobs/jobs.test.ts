import { once } from "node:events";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { CountersignError } from "@/server/platform/errors";
import { testDatabase } from "@/server/testing/database";
import { cancelJob, latestJob, readJob, startJob } from "./jobs";
import { defineJob } from "./kind";
import { performJob } from "./perform";
import { runJobs } from "./run-jobs";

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

const workers: (() => Promise<void>)[] = [];

function startWorker() {
  const stopping = new AbortController();
  const done = runJobs(db, stopping.signal, (id, signal) => performJob(db, [double, stubborn], id, signal));
  const stop = () => {
    stopping.abort();
    return done;
  };
  workers.push(stop);
  return stop;
}

const reaches = (id: string, wanted: object) =>
  expect.poll(() => readJob(db, id, "restricted"), { timeout: 20_000 }).toMatchObject(wanted);

afterEach(() => Promise.all(workers.splice(0).map((stop) => stop())));
afterAll(drop);

test("a job's result is for readers cleared as high as its starter", async () => {
  const id = await startJob(db, double, { of: 21 }, { by, subject: "answer" });
  startWorker();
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
  expect(await db.execute("select from pgboss.job")).toHaveLength(0);
});

test("an expected failure keeps its words, and an unexpected one goes to the log", async () => {
  const log = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  startWorker();
  await reaches(await startJob(db, double, { of: -1 }, { by }), { state: "failed", error: "It is negative." });
  await reaches(await startJob(db, double, { of: 0 }, { by }), { error: expect.stringContaining("server's log") });
  expect(String(log.mock.calls)).toContain("a private detail");
  log.mockRestore();
});

test("a cancelled job stops, or never begins, and long work holds up no short work", async () => {
  const start = (tag: string) => startJob(db, stubborn, { tag }, { by });
  const [first, second, third] = [await start("first"), await start("second"), await start("third")];
  startWorker();
  await reaches(second, { state: "running", progress: { done: 1, total: 2 } });
  await reaches(await startJob(db, double, { of: 1 }, { by }), { state: "done" });
  for (const id of [third, first, second]) await cancelJob(db, id);
  for (const id of [third, first, second]) await reaches(id, { state: "cancelled", result: null, stopping: false });
  await expect.poll(() => db.execute("select from pgboss.job"), { timeout: 20_000 }).toHaveLength(0);
  expect(runs).not.toContain("third");
});

test("another worker leaves a running job alone, and takes it over when its worker goes", async () => {
  const stopFirst = startWorker();
  const id = await startJob(db, stubborn, { tag: "handed over" }, { by });
  await reaches(id, { progress: { done: 1 } });
  startWorker();
  await reaches(await startJob(db, double, { of: 2 }, { by }), { state: "done" });
  expect(runs.filter((tag) => tag === "handed over")).toHaveLength(1);
  await stopFirst();
  await reaches(id, { state: "done", result: "handed over" });
});

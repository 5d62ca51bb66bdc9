import { once } from "node:events";
import { sql } from "drizzle-orm";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { auditStatus } from "@/server/observability/audit/status";
import { hasLogsToDrain } from "@/server/observability/drain/drain";
import { folderSink } from "@/server/observability/drain/sink";
import { scratchFolder, sign, tradedDesk } from "@/server/testing/audit";
import { testDatabase } from "@/server/testing/database";
import { startWorker } from "@/server/testing/jobs";
import { DrainJob } from "./drain-job";
import { whileKeepingRecord } from "./keep-record";

const { db, drop } = await testDatabase();
const desk = await tradedDesk(db, "desk", 2);
const SOON = { timeout: 20_000 };
afterEach(() => vi.unstubAllEnvs());
afterAll(drop);

const queued = async ({ queue }) => [
  ...(await db.execute(sql`select state from countersign_jobs.job where name = ${queue}`)),
];

async function tradeOn() {
  await desk.step();
  await sign(db, "desk");
}

test("one worker at a time drains, when told that something is signed, and also what is signed meanwhile", async () => {
  const sink = folderSink(scratchFolder());
  const gate = new AbortController();
  const opened = once(gate.signal, "abort");
  const writers = new Set();
  const workers = [1, 2].map((worker) => {
    async function create(name, text) {
      writers.add(worker);
      await opened;
      return sink.create(name, text);
    }
    return new DrainJob(db, { ...sink, create });
  });
  for (const job of workers) startWorker(db, [job], { pollMs: 3_600_000 });
  await workers[0].queueIfDue();
  await vi.waitUntil(() => writers.size > 0, SOON);
  await tradeOn();
  await workers[1].queueIfDue();
  expect(await queued(workers[0])).toEqual([{ state: "active" }]);
  gate.abort();
  await workers[0].untilTried(AbortSignal.timeout(SOON.timeout));
  expect([writers.size, await hasLogsToDrain(db, sink)]).toEqual([1, false]);
});

test("it is queued only when there is something to copy, and catches up after an outage", async () => {
  const log = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const sink = folderSink(scratchFolder());
  const create = vi.fn(() => Promise.reject(new Error("The line went down.")));
  const job = new DrainJob(db, { ...sink, create });
  const stop = startWorker(db, [job], { pollMs: 50 });
  await job.queueIfDue();
  await expect.poll(() => queued(job), SOON).toEqual([{ state: "retry" }]);
  create.mockImplementation(sink.create);
  await db.execute("update countersign_jobs.job set start_after = now()");
  await expect.poll(() => queued(job), SOON).toEqual([]);
  expect(await hasLogsToDrain(db, sink)).toBe(false);
  expect(String(log.mock.calls)).toMatch(/The line went down.*works again/s);
  log.mockRestore();

  await stop();
  await job.queueIfDue();
  expect(await queued(job)).toEqual([]);
  await tradeOn();
  await job.queueIfDue();
  expect(await queued(job)).toEqual([{ state: "created" }]);
});

test("a worker signs and drains what it committed last before it stops", async () => {
  vi.stubEnv("COUNTERSIGN_DRAIN", scratchFolder());
  // A loaded machine must not run into the three seconds that a stop allows.
  const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(AbortSignal.timeout(SOON.timeout));
  await whileKeepingRecord(db, () => desk.step());
  timeout.mockRestore();
  const { logs } = await auditStatus(db);
  expect(logs.find(({ name }) => name === "desk")).toMatchObject({ drain: { behind: 0 } });
});

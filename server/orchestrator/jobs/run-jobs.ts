import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { type Database, ownConnection, type Transaction } from "@/db/client";
import { installJobQueue, JOB_QUEUES, jobQueue, MAX_JOB_RESTARTS } from "@/db/job-queue";
import { isOutage } from "@/db/outage";
import { jobs } from "@/db/schema/jobs";
import { JOB_LOCK, notifyChanged } from "@/server/orchestrator/channels";
import { log } from "@/server/platform/log";
import { endJob, type JobRow } from "./jobs";

const POLL_MS = 400;
const AT_ONCE_PER_QUEUE = 2;

/** Calls `performJob`, wherever it likes, and settles when that is over. */
export type JobRunner = (id: string, signal: AbortSignal) => Promise<void>;

interface Running {
  queue: string;
  stop: AbortController;
  done: Promise<void>;
}

const lockOf = (id: string): SQL => sql`${JOB_LOCK}, hashtext(${id})`;

function warn(error: unknown): void {
  if (!isOutage(error)) log("error", "Jobs could not be run", { error });
}

/** Takes a queue's next job. Its lock lasts as long as `own`, which is how others learn that a worker has died. */
function claim(own: Database, queue: string): Promise<string | undefined> {
  return own.transaction(async (tx) => {
    const [next] = await jobQueue(tx).fetch(queue);
    if (!next) return undefined;
    const { count } = await tx
      .update(jobs)
      .set({ state: "running" })
      .where(and(eq(jobs.id, next.id), isNull(jobs.endedAt)));
    if (count === 0) {
      // It was cancelled while it waited.
      await jobQueue(tx).deleteJob(queue, next.id);
      return undefined;
    }
    await notifyChanged(tx);
    await tx.execute(sql`select pg_advisory_lock(${lockOf(next.id)})`);
    return next.id;
  });
}

/** A job that is marked as running, but whose lock nobody holds, was cancelled or interrupted. */
async function recover(tx: Transaction, id: string): Promise<void> {
  const [lock] = await tx.execute<{ free: boolean }>(sql`select pg_try_advisory_xact_lock(${lockOf(id)}) as free`);
  if (!lock?.free) return;
  const [job] = await tx.select().from(jobs).where(eq(jobs.id, id)).for("update");
  if (job?.state !== "running") return;
  if (job.cancelledAt) return endJob(tx, job, { state: "cancelled" });
  const boss = jobQueue(tx);
  await boss.fail(job.queue, id);
  if ((await boss.getJobById(job.queue, id))?.state !== "retry")
    return endJob(tx, job, { state: "failed", error: `The job was interrupted more than ${MAX_JOB_RESTARTS} times.` });
  await tx.update(jobs).set({ state: "queued" }).where(eq(jobs.id, id));
  await notifyChanged(tx);
}

function markedRunning(db: Database): Promise<Pick<JobRow, "id" | "cancelledAt">[]> {
  return db.select({ id: jobs.id, cancelledAt: jobs.cancelledAt }).from(jobs).where(eq(jobs.state, "running"));
}

/** Works through the queues until the signal. What is running then is stopped, and runs again at the next start. */
export async function runJobs(db: Database, signal: AbortSignal, run: JobRunner): Promise<void> {
  const own = ownConnection(db);
  const running = new Map<string, Running>();

  function begin(id: string, queue: string): void {
    const stop = new AbortController();
    const done = run(id, stop.signal)
      .catch(warn)
      .then(() => own.execute(sql`select pg_advisory_unlock(${lockOf(id)})`))
      .catch(warn)
      .then(() => void running.delete(id));
    running.set(id, { queue, stop, done });
  }

  async function tend(): Promise<void> {
    for (const { id, cancelledAt } of await markedRunning(db)) {
      const mine = running.get(id);
      if (!mine) await db.transaction((tx) => recover(tx, id));
      else if (cancelledAt) mine.stop.abort();
    }
    for (const queue of JOB_QUEUES) {
      const busy = [...running.values()].filter((job) => job.queue === queue).length;
      const id = busy < AT_ONCE_PER_QUEUE && (await claim(own, queue));
      if (id) begin(id, queue);
    }
  }

  try {
    await installJobQueue(own);
    while (!signal.aborted) {
      await tend().catch(warn);
      await sleep(POLL_MS, undefined, { signal }).catch(() => {});
    }
    for (const { stop } of running.values()) stop.abort();
    await Promise.all([...running.values()].map(({ done }) => done));
  } finally {
    await own.$client.end({ timeout: 0 });
  }
}

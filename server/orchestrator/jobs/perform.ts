import { eq } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { type Claim, finishJob, whileHeld } from "@/db/job-queue";
import { isOutage } from "@/db/outage";
import { type JobProgress, jobs } from "@/db/schema/jobs";
import { CountersignError, isCountersignError } from "@/server/platform/errors";
import { log } from "@/server/platform/log";
import { rest } from "@/server/platform/waiting";
import { endJob, jobRow } from "./jobs";
import type { JobKind } from "./kind";

const PROGRESS_EVERY_MS = 250;
/** Or a disk that is full for a moment would use up a job's restarts. */
const REST_AFTER_OUTAGE_MS = 5_000;

/**
 * Runs a job and records its result or failure, for as long as the claim holds. One that was stopped, or lost the
 * database, is left unended.
 */
export async function performJob(
  db: Database,
  kinds: readonly JobKind[],
  claim: Claim,
  signal: AbortSignal,
): Promise<void> {
  const { id } = claim;
  let progress: JobProgress | undefined;
  let saved: JobProgress | undefined;
  async function saveProgress(): Promise<void> {
    if (progress === saved) return;
    saved = progress;
    await whileHeld(db, claim, (tx) => tx.update(jobs).set({ progress }).where(eq(jobs.id, id)));
  }
  const report = (latest: JobProgress): void => {
    progress = latest;
  };

  async function conclude<Result>(write: (tx: Transaction) => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const ended = await finishJob(db, claim, async (tx) => {
      const result = await write(tx);
      signal.throwIfAborted();
      await endJob(tx, id, { state: "done", result, progress });
      return { result };
    });
    if (!ended) throw new CountersignError("conflict", "The job is no longer this worker's.");
    return ended.result;
  }

  // Progress that could not be saved is overtaken by the next.
  const timer = setInterval(() => saveProgress().catch(() => {}), PROGRESS_EVERY_MS);
  try {
    const job = await jobRow(db, id);
    const kind = kinds.find(({ name }) => name === job.kind);
    if (!kind) throw new CountersignError("invalid", `This version of Countersign cannot run a ${job.kind} job.`);
    const result = await kind.run(kind.input.parse(job.input), { db, signal, report, conclude });
    if (!signal.aborted) await finishJob(db, claim, (tx) => endJob(tx, id, { state: "done", result, progress }));
  } catch (error) {
    if (signal.aborted || isOutage(error)) return await rest(REST_AFTER_OUTAGE_MS, signal);
    await finishJob(db, claim, (tx) => endJob(tx, id, { state: "failed", error: explain(id, error), progress }));
  } finally {
    clearInterval(timer);
  }
}

function explain(id: string, error: unknown): string {
  if (isCountersignError(error)) return error.message;
  const reference = id.slice(0, 8);
  log("error", "A job failed", { reference, error });
  return `The job failed. The server's log has the cause, under ${reference}.`;
}

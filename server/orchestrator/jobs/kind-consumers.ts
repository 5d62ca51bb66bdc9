import type { Database, Transaction } from "@/db/client";
import { throughOutages, watch } from "@/db/job-bell";
import { type Claim, type Consumer, finishJob, JOB_QUEUES, MAX_JOB_RESTARTS } from "@/db/job-queue";
import { endJob, jobRow, updateJob } from "./jobs";

const AT_ONCE_PER_QUEUE = 2;
const GIVE_WAY_MS = 250;

/** Calls `performJob`, wherever it likes, and settles when that is over. */
type JobRunner = (claim: Claim, signal: AbortSignal) => Promise<void>;

async function runUnlessCancelled(db: Database, run: JobRunner, claim: Claim, signal: AbortSignal): Promise<void> {
  const cancelledAt = async (): Promise<Date | null> => (await jobRow(db, claim.id)).cancelledAt;
  // A job that cannot begin, as when its thread gets no connection, would use up its restarts.
  await throughOutages(db, { topic: claim.id, signal }, async () => {
    if (await cancelledAt()) return;
    const over = new AbortController();
    const end = (): void => over.abort();
    await Promise.all([
      watch(db, { topic: claim.id, signal: over.signal }, cancelledAt).then(end, end),
      run(claim, AbortSignal.any([signal, over.signal])).finally(end),
    ]);
  });
  if (await cancelledAt()) await finishJob(db, claim, (tx) => endJob(tx, claim.id, { state: "cancelled" }));
}

async function noteInterruption(tx: Transaction, { id, isLastTry }: Claim): Promise<void> {
  await updateJob(tx, id, { state: "queued" });
  if ((await jobRow(tx, id)).cancelledAt) await endJob(tx, id, { state: "cancelled" });
  else if (isLastTry)
    await endJob(tx, id, { state: "failed", error: `The job was interrupted more than ${MAX_JOB_RESTARTS} times.` });
}

/** The queues of the jobs that people start, follow and cancel. */
export function kindConsumers(db: Database, run: JobRunner): Consumer[] {
  return JOB_QUEUES.map((queue) => ({
    queue,
    atOnce: AT_ONCE_PER_QUEUE,
    giveWayMs: GIVE_WAY_MS,
    run: (claim, signal) => runUnlessCancelled(db, run, claim, signal),
    onClaimed: (tx, id) => updateJob(tx, id, { state: "running" }),
    onInterrupted: noteInterruption,
  }));
}

import type { Database } from "@/db/client";
import { enforceErasures } from "@/server/auth/erasure/erase";
import { whileAnchoring } from "@/server/observability/audit/keep-anchored";
import { configuredSink } from "@/server/observability/drain/drain";
import { whileRunningJobs } from "@/server/orchestrator/jobs/engine";
import { DrainJob } from "./drain-job";

/** What is not drained this long after a stop is left to another worker, or to the next start. */
const LAST_ROUND_MS = 3_000;

/** Signs checkpoints while `work` runs, and has them drained. The drain is a job, so an outage there delays no signature. */
export async function whileKeepingRecord<T>(db: Database, work: () => Promise<T>): Promise<T> {
  await enforceErasures(db);
  const giveUp = new AbortController();
  const sink = configuredSink(giveUp.signal);
  if (!sink) return whileAnchoring(db, work);

  const drain = new DrainJob(db, sink);
  // On an engine of its own, since it outlasts the other jobs to copy the last checkpoints.
  return whileRunningJobs(db, [drain], () =>
    whileAnchoring(db, work, () => drain.queueIfDue()).finally(async () => {
      await drain.untilTried(AbortSignal.timeout(LAST_ROUND_MS));
      giveUp.abort();
    }),
  );
}

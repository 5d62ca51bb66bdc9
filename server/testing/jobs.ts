import { sql } from "drizzle-orm";
import { onTestFinished } from "vitest";
import type { Database } from "@/db/client";
import type { Consumer } from "@/db/job-queue";
import type { Channel } from "@/server/observability/notices/channels";
import { noticeConsumer } from "@/server/observability/notices/deliver";
import { claimNext } from "@/server/orchestrator/jobs/claims";
import { type EngineOptions, runJobs } from "@/server/orchestrator/jobs/engine";
import type { JobKind } from "@/server/orchestrator/jobs/kind";
import { performJob } from "@/server/orchestrator/jobs/perform";

/** Runs the engine until the test ends, or until the function that it returns is called. */
export function startWorker(db: Database, consumers: Consumer[], options?: EngineOptions) {
  const stopping = new AbortController();
  const done = runJobs(db, consumers, stopping.signal, options);
  const stop = () => {
    stopping.abort();
    return done;
  };
  onTestFinished(stop);
  return stop;
}

/** Performs one job out of turn, with no engine. */
export async function performNow(
  db: Database,
  kinds: readonly JobKind[],
  id: string,
  signal = new AbortController().signal,
) {
  const [claim] =
    await db.execute(sql`update countersign_jobs.job set state = 'active', started_on = now() where id = ${id}
    returning name as queue, id, started_on as "startedOn"`);
  await performJob(db, kinds, claim, signal);
}

/** Tries the channel's next notice that is due, and says whether there was one. */
export async function deliverNext(db: Database, channel: Channel) {
  const consumer = noticeConsumer(db, channel);
  const claim = await claimNext(db, consumer);
  if (claim) await consumer.run(claim, new AbortController().signal);
  return claim !== undefined;
}

import type { Fragment, Sql } from "postgres";
import { type Database, driverOf } from "@/db/client";
import { ring } from "@/db/job-bell";
import { type Claim, type Consumer, heldRow, jobQueue } from "@/db/job-queue";
import { JOB_LOCK } from "@/server/orchestrator/channels";

/** The topic that has every worker go through the claims. */
export const REVIEW = "review";

export const keyOf = ({ id, startedOn }: Claim): string => `${id} ${startedOn}`;

function lockOf(sql: Sql, { id, startedOn }: Record<"id" | "startedOn", string | Fragment>): Fragment {
  return sql`${JOB_LOCK}, hashtext(${id}::text || extract(epoch from ${startedOn}::timestamptz))`;
}

/** Takes a queue's next job. Its lock lasts as long as `own`, which is how others learn that a worker has died. */
export function claimNext(own: Database, consumer: Consumer): Promise<Claim | undefined> {
  const { queue } = consumer;
  return own.transaction(async (tx) => {
    const [job] = await jobQueue(tx).fetch(queue, { includeMetadata: true });
    if (!job) return undefined;
    const { id, data, retryCount, retryLimit } = job;
    // Drizzle leaves times as text, so this keeps its microseconds.
    const claim = { queue, id, data, startedOn: String(job.startedOn), isLastTry: retryCount >= retryLimit };
    await consumer.onClaimed?.(tx, id);
    const sql = driverOf(tx);
    await sql`select pg_advisory_lock(${lockOf(sql, claim)})`;
    return claim;
  });
}

/** Frees the lock. If the job was left unended, the workers hear of it at once. */
export async function release(own: Database, claim: Claim): Promise<void> {
  const sql = own.$client;
  const [job] = await sql`select pg_advisory_unlock(${lockOf(sql, claim)}), exists(${heldRow(sql, claim)}) as unended`;
  if (job?.unended) await ring(own, REVIEW);
}

/** Every worker's claims on the queues. A session finds its own locks free, so `db` is not the one that holds them. */
export function claimsOn(db: Database, queues: string[]): Promise<(Claim & { isUnlocked: boolean })[]> {
  const sql = db.$client;
  return sql`
    select name as queue, id, started_on as "startedOn", retry_count >= retry_limit as "isLastTry",
      pg_try_advisory_xact_lock(${lockOf(sql, { id: sql`id`, startedOn: sql`started_on` })}) as "isUnlocked"
    from countersign_jobs.job where name = any(${queues}) and state = 'active'`;
}

import { PgBoss, type SendOptions } from "pg-boss";
import type { Fragment, Sql } from "postgres";
import { type Database, driverOf, type Transaction } from "./client";
import { ring } from "./job-bell";
import { NOTICE_CHANNELS } from "./schema/notice-channels";

/** Work of seconds has a queue of its own, so that it never waits behind work of minutes. */
export const JOB_QUEUES = ["short", "long"] as const;

export function noticeQueue(channel: (typeof NOTICE_CHANNELS)[number]): string {
  return `notices-${channel}`;
}

/** How often a job may be interrupted, by a restart for one, and still run again. */
export const MAX_JOB_RESTARTS = 10;

/** One worker's turn at a job. It is void once the job has been withdrawn, or handed to another. */
export interface Claim<Data = unknown> {
  queue: string;
  id: string;
  /** Tells this turn from any other at the same job. */
  startedOn: string;
  isLastTry: boolean;
  data: Data;
}

/** What a worker does with the jobs of one queue. */
export interface Consumer<Data = unknown> {
  queue: string;
  atOnce: number;
  /** For each job in hand it waits this long before it takes another, so that an idler worker gets there first. */
  giveWayMs?: number;
  /** It should end the job with `finishJob`. One that it leaves unended counts as interrupted. */
  run(claim: Claim<Data>, signal: AbortSignal): Promise<void>;
  /** In the transaction that takes the job. */
  onClaimed?(tx: Transaction, id: string): Promise<void>;
  /** In the transaction that puts an interrupted job back, or drops it after its last try. */
  onInterrupted?(tx: Transaction, claim: Claim): Promise<void>;
}

/** Drizzle turns the driver's own JSON encoding off. */
function parameter(value: unknown = null): never {
  return (value?.constructor === Object ? JSON.stringify(value) : value) as never;
}

/** pg-boss on one of our own connections, so that a job is queued in the transaction that asks for it. */
export function jobQueue(db: Database | Transaction): PgBoss {
  async function executeSql(text: string, values: unknown[] = []): Promise<{ rows: unknown[] }> {
    return { rows: await driverOf(db).unsafe(text, values.map(parameter), { prepare: true }) };
  }
  // An ended job is deleted from its queue, which leaves nothing to supervise.
  const idle = { schedule: false, supervise: false, registerInstance: false };
  return new PgBoss({ db: { executeSql }, schema: "countersign_jobs", ...idle });
}

/** Installs or upgrades pg-boss's schema. It writes its own BEGIN and COMMIT, so `connection` is a pool of one. */
export async function installJobQueue(connection: Database): Promise<void> {
  const boss = await jobQueue(connection).start();
  await boss.stop();
  for (const name of [...JOB_QUEUES, ...NOTICE_CHANNELS.map(noticeQueue)]) await ensureQueue(connection, name);
}

/** By pg-boss's SQL function, since its `createQueue` would commit the transaction that it is called in. */
export async function ensureQueue(db: Database | Transaction, name: string): Promise<void> {
  await driverOf(db)`select countersign_jobs.create_queue(${name}, '{"policy": "standard"}')`;
}

/** The jobs that no worker has in hand. pg-boss's own counts need its supervisor. */
export async function countWaiting(db: Database, queue: string): Promise<number> {
  const [row] = await db.$client`select count(*) from countersign_jobs.job where name = ${queue} and state < 'active'`;
  return Number(row?.count);
}

/** Wakes the queue's workers when `tx` commits. Nothing happens if a job with the same id is in the queue. */
export async function queueJob(
  tx: Database | Transaction,
  queue: string,
  data: object,
  options: SendOptions = {},
): Promise<void> {
  if (await jobQueue(tx).send(queue, data, { retryLimit: MAX_JOB_RESTARTS, ...options })) await ring(tx, queue);
}

/** Finds the job's row for as long as the claim holds. */
export function heldRow(sql: Sql, { queue, id, startedOn }: Claim): Fragment {
  return sql`select from countersign_jobs.job
    where name = ${queue} and id = ${id} and state = 'active' and started_on = ${startedOn}`;
}

/** Runs `write` in a transaction during which the claim cannot be lost, or not at all if it is void. */
export function whileHeld<T>(
  db: Database,
  claim: Claim,
  write: (tx: Transaction) => Promise<T>,
): Promise<T | undefined> {
  return db.transaction(async (tx) => {
    const sql = driverOf(tx);
    const held = await sql`${heldRow(sql, claim)} for update`;
    return held.length > 0 ? write(tx) : undefined;
  });
}

/** Takes the job out of its queue and stores its outcome, together or not at all. */
export function finishJob<T>(
  db: Database,
  claim: Claim,
  store?: (tx: Transaction) => Promise<T>,
): Promise<T | undefined> {
  return whileHeld(db, claim, async (tx) => {
    const [, stored] = await Promise.all([jobQueue(tx).deleteJob(claim.queue, claim.id), store?.(tx)]);
    return stored;
  });
}

/** Puts the job back, to wait for the delay that it was queued with. After its last try it is dropped instead. */
export async function retryJob(db: Database, claim: Claim, note?: (tx: Transaction) => Promise<void>): Promise<void> {
  await whileHeld(db, claim, async (tx) => {
    await jobQueue(tx)[claim.isLastTry ? "deleteJob" : "fail"](claim.queue, claim.id);
    await note?.(tx);
    await ring(tx, claim.queue);
  });
}

import { type Param, sql } from "drizzle-orm";
import PgBoss from "pg-boss";
import type { Database, Transaction } from "./client";
import { NOTICE_CHANNELS } from "./schema/notice-channels";

/** Work of seconds has a queue of its own, so that it never waits behind work of minutes. */
export const JOB_QUEUES = ["short", "long"] as const;

export function noticeQueue(channel: (typeof NOTICE_CHANNELS)[number]): string {
  return `notices-${channel}`;
}

/** How often a job may be interrupted, by a restart for one, and still run again. */
export const MAX_JOB_RESTARTS = 10;

/** Drizzle turns the driver's own JSON encoding off. */
function parameter(value: unknown = null): Param {
  return sql.param(value?.constructor === Object ? JSON.stringify(value) : value);
}

/** pg-boss on one of our own connections, so that a job is queued in the transaction that asks for it. */
export function jobQueue(db: Database | Transaction): PgBoss {
  async function executeSql(text: string, values: unknown[] = []): Promise<{ rows: unknown[] }> {
    // Without values, a `$1` belongs to a function that the text defines.
    const parts = values.length > 0 ? text.split(/\$(\d+)/) : [text];
    const chunks = parts.map((part, at) => (at % 2 ? parameter(values[Number(part) - 1]) : sql.raw(part)));
    return { rows: await db.execute(sql.join(chunks)) };
  }
  // An ended job is deleted from its queue, which leaves nothing to supervise.
  return new PgBoss({ db: { executeSql }, schedule: false, supervise: false });
}

/** Installs or upgrades pg-boss's schema. It writes its own BEGIN and COMMIT, so `connection` is a pool of one. */
export async function installJobQueue(connection: Database): Promise<void> {
  const boss = await jobQueue(connection).start();
  for (const name of [...JOB_QUEUES, ...NOTICE_CHANNELS.map(noticeQueue)]) await boss.createQueue(name);
}

export async function queueJob(tx: Transaction, queue: string, id: string): Promise<void> {
  await jobQueue(tx).send({ name: queue, options: { id, retryLimit: MAX_JOB_RESTARTS } });
}

import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Database, Transaction } from "./client";
import { isOutage } from "./outage";

/** The NOTIFY channel. Its payload is a topic, such as a queue's name or a job's id. */
const CHANNEL = "jobs";
/** Nothing rings when a worker dies or a retry falls due. */
const POLL_MS = 3_000;

/** Wakes whoever watches the topic, in any process, once `tx` commits. */
export async function ring(tx: Database | Transaction, topic: string): Promise<void> {
  await tx.execute(sql`select pg_notify(${CHANNEL}, ${topic})`);
}

export interface Watch {
  topic: string;
  signal: AbortSignal;
  pollMs?: number;
}

/** Looks now and at each ring, through any outage, until `look` finds something. Undefined if the signal comes first. */
export async function watch<T>(
  db: Database,
  { topic, signal, pollMs = POLL_MS }: Watch,
  look: () => Promise<T | null | undefined>,
): Promise<T | undefined> {
  let rung = new AbortController();
  const wake = (): void => rung.abort();
  let listener: { unlisten(): Promise<void> } | undefined;
  signal.addEventListener("abort", wake);
  try {
    while (!signal.aborted) {
      try {
        // The driver listens again after an outage, during which a ring may have been missed.
        listener ??= await db.$client.listen(CHANNEL, (heard) => heard === topic && wake(), wake);
        if (signal.aborted) break;
        rung = new AbortController();
        const found = await look();
        if (found) return found;
      } catch (error) {
        if (!isOutage(error)) throw error;
      }
      await sleep(pollMs, undefined, { signal: rung.signal }).catch(() => {});
    }
    return undefined;
  } finally {
    signal.removeEventListener("abort", wake);
    await listener?.unlisten();
  }
}

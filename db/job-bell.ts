import { Bell } from "@/server/platform/waiting";
import { type Database, driverOf, type Transaction } from "./client";
import { isOutage } from "./outage";

/** The NOTIFY channel. Its payload is a topic, such as a queue's name or a job's id. */
const CHANNEL = "jobs";
/** Nothing rings when a worker dies or a retry falls due. */
const POLL_MS = 3_000;

/** Wakes whoever watches the topic, in any process, once `tx` commits. */
export async function ring(tx: Database | Transaction, topic: string): Promise<void> {
  await driverOf(tx)`select pg_notify(${CHANNEL}, ${topic})`;
}

interface Watch {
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
  const bell = new Bell();
  let listener: { unlisten(): Promise<void> } | undefined;
  const onHeard = (heard: string): unknown => heard === topic && bell.ring();
  // The driver listens again after an outage, during which a ring may have been missed.
  const onListening = (): unknown => listener && bell.ring();
  // Many may watch on one signal, and Node warns of more than ten listeners.
  const stopping = AbortSignal.any([signal]);
  stopping.addEventListener("abort", bell.ring);
  try {
    for (; !signal.aborted; await bell.wait(pollMs)) {
      try {
        listener ??= await db.$client.listen(CHANNEL, onHeard, onListening);
        const found = await look();
        if (found) return found;
      } catch (error) {
        if (!isOutage(error)) throw error;
      }
    }
    return undefined;
  } finally {
    stopping.removeEventListener("abort", bell.ring);
    await listener?.unlisten();
  }
}

/** Runs `work`, and again for as long as an outage stops it. Undefined if the signal comes first. */
export async function throughOutages<T>(db: Database, watching: Watch, work: () => Promise<T>): Promise<T | undefined> {
  return (await watch(db, watching, async () => ({ result: await work() })))?.result;
}

import { setTimeout as sleep } from "node:timers/promises";
import { type Database, ownConnection } from "@/db/client";
import { watch } from "@/db/job-bell";
import { type Claim, type Consumer, ensureQueue, retryJob } from "@/db/job-queue";
import { isOutage } from "@/db/outage";
import { log } from "@/server/platform/log";
import { claimNext, claimsOn, keyOf, REVIEW, release } from "./claims";

interface InHand {
  queue: string;
  stop: AbortController;
  done: Promise<void>;
}

export interface EngineOptions {
  pollMs?: number;
}

function warn(error: unknown): undefined {
  if (!isOutage(error)) log("error", "Jobs could not be run", { error });
}

/** Works through the consumers' queues until the signal. What is in hand then is stopped, and goes to another worker. */
export async function runJobs(
  db: Database,
  consumers: readonly Consumer[],
  signal: AbortSignal,
  { pollMs }: EngineOptions = {},
): Promise<void> {
  const own = ownConnection(db);
  const inHand = new Map<string, InHand>();
  const busyWith = (queue: string): Promise<void>[] =>
    [...inHand.values()].filter((job) => job.queue === queue).map(({ done }) => done);

  function begin(consumer: Consumer, claim: Claim): void {
    const stop = new AbortController();
    const done = consumer
      .run(claim, stop.signal)
      .catch((error: unknown) => stop.signal.aborted || warn(error))
      .then(() => inHand.delete(keyOf(claim)))
      .then(() => release(own, claim))
      .catch(warn);
    inHand.set(keyOf(claim), { queue: claim.queue, stop, done });
  }

  async function takeWhatWaits(consumer: Consumer): Promise<undefined> {
    const { queue, atOnce, giveWayMs } = consumer;
    for (;;) {
      if (busyWith(queue).length >= atOnce) await Promise.race(busyWith(queue));
      const waitMs = (giveWayMs ?? 0) * busyWith(queue).length;
      if (waitMs > 0) await sleep(waitMs, undefined, { signal }).catch(() => {});
      const claim = !signal.aborted && (await claimNext(own, consumer));
      if (!claim) return;
      begin(consumer, claim);
    }
  }

  /** Stops what is no longer this worker's, and puts back what nobody is working on. */
  async function review(): Promise<undefined> {
    const mine = new Map(inHand);
    const claims = await claimsOn(
      db,
      consumers.map(({ queue }) => queue),
    );
    const standing = new Set(claims.map(keyOf));
    for (const [key, { stop }] of mine) if (!standing.has(key)) stop.abort();
    for (const claim of claims.filter((held) => held.isUnlocked && !inHand.has(keyOf(held)))) {
      const consumer = consumers.find(({ queue }) => queue === claim.queue);
      await retryJob(db, claim, async (tx) => consumer?.onInterrupted?.(tx, claim));
    }
  }

  const keepOn = (topic: string, work: () => Promise<undefined>): Promise<unknown> =>
    watch(db, { topic, signal, pollMs }, () => work().catch(warn));
  const stopAll = (): void => {
    for (const { stop } of inHand.values()) stop.abort();
  };

  signal.addEventListener("abort", stopAll);
  try {
    for (const { queue } of consumers)
      await watch(db, { topic: queue, signal }, () => ensureQueue(db, queue).then(() => true));
    await Promise.all([
      keepOn(REVIEW, review),
      ...consumers.map((consumer) => keepOn(consumer.queue, () => takeWhatWaits(consumer))),
    ]);
  } finally {
    stopAll();
    await Promise.all([...inHand.values()].map(({ done }) => done));
    await own.$client.end({ timeout: 1 });
  }
}

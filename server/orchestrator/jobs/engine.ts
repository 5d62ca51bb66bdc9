import { type Database, ownConnection } from "@/db/client";
import { watch } from "@/db/job-bell";
import { type Claim, type Consumer, ensureQueue, retryJob } from "@/db/job-queue";
import { isOutage } from "@/db/outage";
import { log } from "@/server/platform/log";
import { rest } from "@/server/platform/waiting";
import { claimNext, claimsOn, keyOf, REVIEW, release } from "./claims";

interface InHand {
  queue: string;
  stop: AbortController;
  done: Promise<void>;
}

export interface EngineOptions {
  pollMs?: number;
  /** With this, the engine's signal only keeps it from taking more, and jobs in hand go on until this one. */
  abandon?: AbortSignal;
}

function warn(error: unknown): undefined {
  if (!isOutage(error)) log("error", "Jobs could not be run", { error });
}

/** Works through the consumers' queues until the signal. What is in hand then is stopped, and goes to another worker. */
export async function runJobs(
  db: Database,
  consumers: readonly Consumer[],
  signal: AbortSignal,
  { pollMs, abandon = signal }: EngineOptions = {},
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
      .then(() => stop.abort())
      .then(() => release(own, claim))
      .catch(warn)
      .finally(() => inHand.delete(keyOf(claim)));
    inHand.set(keyOf(claim), { queue: claim.queue, stop, done });
  }

  async function takeWhatWaits(consumer: Consumer): Promise<undefined> {
    const { queue, atOnce, giveWayMs } = consumer;
    for (;;) {
      if (busyWith(queue).length >= atOnce) await Promise.race(busyWith(queue));
      const waitMs = (giveWayMs ?? 0) * busyWith(queue).length;
      if (waitMs > 0) await rest(waitMs, signal);
      const claim = !signal.aborted && !abandon.aborted && (await claimNext(own, consumer));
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
    for (const claim of claims) {
      // This worker's own job goes on without its lock, as after an outage, unless another worker steps in.
      if (!claim.isUnlocked || inHand.get(keyOf(claim))?.stop.signal.aborted === false) continue;
      const consumer = consumers.find(({ queue }) => queue === claim.queue);
      await retryJob(db, claim, async (tx) => consumer?.onInterrupted?.(tx, claim));
    }
  }

  async function consume(consumer: Consumer): Promise<void> {
    const watching = { topic: consumer.queue, signal, pollMs };
    await watch(db, watching, () => ensureQueue(db, consumer.queue).then(() => true, warn));
    await watch(db, watching, () => takeWhatWaits(consumer).catch(warn));
  }

  function stopInHand(): void {
    if (abandon.aborted) for (const { stop } of inHand.values()) stop.abort();
  }

  abandon.addEventListener("abort", stopInHand);
  const idle = new AbortController();
  const reviewing = watch(db, { topic: REVIEW, signal: idle.signal, pollMs }, () => review().catch(warn));
  await Promise.all(consumers.map(consume));
  // A job may have been claimed just as the signal came.
  stopInHand();
  await Promise.all([...inHand.values()].map(({ done }) => done));
  idle.abort();
  await reviewing;
  await own.$client.end({ timeout: 0 });
}

/** Runs the engine for as long as `work` takes. */
export async function whileRunningJobs<T>(
  db: Database,
  consumers: readonly Consumer[],
  work: () => Promise<T>,
  options?: EngineOptions,
): Promise<T> {
  const ended = new AbortController();
  const running = runJobs(db, consumers, ended.signal, options);
  try {
    return await work();
  } finally {
    ended.abort();
    await running;
  }
}

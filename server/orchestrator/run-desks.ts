import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/client";
import { isOutage } from "@/db/outage";
import { log } from "@/server/platform/log";
import { tally } from "@/server/platform/tally";
import { fastForward } from "./backtest";
import { COMMANDED } from "./channels";
import { clockControl } from "./commands";
import type { LiveFeed } from "./config";
import type { Desk } from "./desk";
import { loadMarket } from "./feeds";
import { ensureFirstDesk } from "./first-desk";
import { holdDesk } from "./hold-desk";
import { type DeskRecord, listDesks } from "./registry";

/** A notification can be lost while the database is away, so nothing waits on one for longer than this. */
const POLL_MS = 2_000;
const LIVE_ROUND_MS = 500;
const RESTART_AFTER_MS = 10_000;

async function keepTrading(
  desk: Desk,
  { name, config }: DeskRecord,
  bell: EventEmitter,
  signal: AbortSignal,
): Promise<void> {
  await fastForward(desk, (next) => next <= (config.standIn?.until ?? "") && !signal.aborted);
  let lastStepAt = Date.now();
  while (!signal.aborted) {
    const stopListening = new AbortController();
    // Listening starts before the inbox is read, so that no command can slip in between.
    const rung = once(bell, `desk ${name}`, { signal: stopListening.signal }).catch(() => {});
    await desk.settle();
    await desk.commit();

    const { paused, secondsPerDay } = desk.state.read(clockControl);
    const stepAt =
      paused || desk.isHeld || desk.isStopping || !desk.nextDay ? Infinity : lastStepAt + secondsPerDay * 1000;
    if (Date.now() >= stepAt) {
      lastStepAt = Date.now();
      await desk.step();
    } else {
      const waitMs = Math.max(0, Math.min(POLL_MS, stepAt - Date.now(), desk.nextDeadline - Date.now()));
      await Promise.race([
        rung,
        sleep(waitMs, undefined, { signal: AbortSignal.any([signal, stopListening.signal]) }).catch(() => {}),
      ]);
    }
    stopListening.abort();
  }
  await desk.commit();
}

/** The services' SDKs are loaded only where a live desk runs. */
async function keepLive(
  db: Database,
  record: DeskRecord,
  feed: LiveFeed,
  bell: EventEmitter,
  options: { signal: AbortSignal; onWait(reason: string): void },
): Promise<void> {
  const { runLiveDesk } = await import("./live/run-live-desk");
  async function round(work: () => Promise<void>): Promise<void> {
    const over = new AbortController();
    const rung = once(bell, `desk ${record.name}`, { signal: over.signal }).catch(() => {});
    try {
      await work();
      await Promise.race([rung, sleep(LIVE_ROUND_MS)]);
    } finally {
      over.abort();
    }
  }
  await runLiveDesk(db, record, feed, { ...options, round });
}

/** One desk's failure stops no other, and it starts again from its last commit. */
async function runPaperDesk(db: Database, record: DeskRecord, bell: EventEmitter, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      const onWait = (reason: string): void => log("warn", "A desk is waiting", { desk: record.name, reason });
      const { feed } = record.config;
      if (feed.kind === "live") await keepLive(db, record, feed, bell, { signal, onWait });
      else
        await holdDesk(db, record, await loadMarket(feed, db), (desk) => keepTrading(desk, record, bell, signal), {
          signal,
          onWait,
        });
    } catch (error) {
      if (signal.aborted) return;
      tally("desk-restart", record.name);
      log("error", "A desk stopped trading, and will try again", { desk: record.name, error });
      await sleep(RESTART_AFTER_MS, undefined, { signal }).catch(() => {});
    }
  }
}

/** Runs every paper desk, also those made later, until the signal. Each finishes the commit in hand. */
export async function runDesks(db: Database, signal: AbortSignal): Promise<void> {
  await ensureFirstDesk(db);
  const bell = new EventEmitter();
  const listener = await db.$client.listen(COMMANDED, (desk) => bell.emit(`desk ${desk}`));
  const running = new Map<number, { stop: AbortController; done: Promise<void> }>();

  while (!signal.aborted) {
    const records = await listDesks(db).catch((error: unknown) => (isOutage(error) ? [] : Promise.reject(error)));
    for (const record of records.filter(({ kind }) => kind === "paper")) {
      if (record.archivedAt) running.get(record.id)?.stop.abort();
      else if (!running.has(record.id)) {
        const stop = new AbortController();
        running.set(record.id, { stop, done: runPaperDesk(db, record, bell, AbortSignal.any([signal, stop.signal])) });
      }
    }
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
  await Promise.all([...running.values()].map(({ done }) => done));
  await listener.unlisten();
}

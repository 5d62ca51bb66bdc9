import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/client";
import { ANY_DESK, COMMITTED } from "./channels";

/** However fast desks commit, a reader hears of it no more often than this. */
const BEAT_MS = 200;
/** With nothing to tell, a message still goes out after this many beats, so that silence means a fault. */
const MAX_QUIET_BEATS = 8;

/** It lives on the pool, since Next.js loads several copies of this module. */
type Listening = Database & { commits?: Promise<EventEmitter> };

function commitsOf(db: Listening): Promise<EventEmitter> {
  if (!db.commits) {
    const bell = new EventEmitter().setMaxListeners(0);
    const ring = (desk: string): boolean => bell.emit("commit", desk);
    // The driver listens again after an outage, during which anything may have changed.
    db.commits = db.$client.listen(COMMITTED, ring, () => ring(ANY_DESK)).then(() => bell);
    db.commits.catch(() => delete db.commits);
  }
  return db.commits;
}

/** Looks now and after each of the desk's commits, until `look` finds something. Undefined if the time runs out. */
export async function untilCommitted<T>(
  db: Database,
  desk: string,
  look: () => Promise<T | null | undefined>,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<T | undefined> {
  const bell = await commitsOf(db);
  const deadline = Date.now() + timeoutMs;
  let wake = (): void => {};
  const note = (name: string): unknown => (name === desk || name === ANY_DESK) && wake();
  let timer: NodeJS.Timeout | undefined;
  bell.on("commit", note);
  try {
    for (;;) {
      // Listening starts before the look, so that no commit can slip in between.
      const rung = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const found = await look();
      if (found || Date.now() >= deadline || signal?.aborted) return found ?? undefined;
      clearTimeout(timer);
      timer = setTimeout(wake, deadline - Date.now());
      await rung;
    }
  } finally {
    clearTimeout(timer);
    bell.off("commit", note);
  }
}

/** The desks that have committed since the last message. The first says that anything may have changed. */
export async function* changes(db: Database, signal?: AbortSignal): AsyncGenerator<{ desks: string[] }> {
  const bell = await commitsOf(db);
  const changed = new Set([ANY_DESK]);
  const note = (desk: string): unknown => changed.add(desk);
  bell.on("commit", note);
  try {
    for (let quiet = 0; ; quiet++) {
      if (changed.size > 0 || quiet >= MAX_QUIET_BEATS) {
        const desks = [...changed];
        changed.clear();
        quiet = 0;
        yield { desks };
      }
      await sleep(BEAT_MS, undefined, { signal });
    }
  } finally {
    bell.off("commit", note);
  }
}

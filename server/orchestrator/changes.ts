import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/client";
import { ANY_DESK } from "@/server/mesh/ids";
import { COMMITTED } from "./channels";

/** The first commit is told at once. While more keep coming, the rest between two rounds doubles, within these bounds. */
const REST_MS = { first: 50, longest: 400 };
/** A desk that was not in the last round waits no longer than this, however busy the others are. */
const NEWCOMER_MS = 100;
/** With nothing to tell, a round still goes out this often, so that silence means a fault. */
const HEARTBEAT_MS = 1_600;
const JOINING_MS = 100;

/** The desks that have committed. Every reader is told of them at once, and gets this same object. */
export type Round = readonly string[];

function ringRounds(bell: EventEmitter): void {
  const changed = new Set<string>();
  let isResting = false;
  const heartbeat = setInterval(() => ring([]), HEARTBEAT_MS).unref();
  function ring(round: Round): void {
    heartbeat.refresh();
    bell.emit("round", round);
    bell.emit("noted");
  }
  bell.on("commit", async (desk: string) => {
    changed.add(desk);
    if (isResting) return;
    isResting = true;
    for (let restMs = REST_MS.first; changed.size > 0; restMs = Math.min(2 * restMs, REST_MS.longest)) {
      const round = new Set(changed);
      changed.clear();
      ring([...round]);
      for (let left = restMs; left > 0 && [...changed].every((name) => round.has(name)); left -= NEWCOMER_MS)
        await sleep(Math.min(left, NEWCOMER_MS));
    }
    isResting = false;
  });
}

/** It lives on the pool, since Next.js loads several copies of this module. */
type Listening = Database & { commits?: Promise<EventEmitter> };

function commitsOf(db: Listening): Promise<EventEmitter> {
  if (!db.commits) {
    const bell = new EventEmitter().setMaxListeners(0);
    const ring = (desk: string): boolean => bell.emit("commit", desk);
    // The driver listens again after an outage, during which anything may have changed.
    db.commits = db.$client
      .listen(COMMITTED, ring, () => ring(ANY_DESK))
      .then(() => {
        ringRounds(bell);
        return bell;
      });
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
      const { promise: rung, resolve } = Promise.withResolvers<void>();
      wake = resolve;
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

const joinings = new WeakMap<EventEmitter, Promise<Round>>();

/** Readers that come together share their first round, as they all do after a restart. */
function joiningRound(bell: EventEmitter): Promise<Round> {
  const joining = joinings.get(bell) ?? sleep(JOINING_MS, [ANY_DESK]).finally(() => joinings.delete(bell));
  joinings.set(bell, joining);
  return joining;
}

export interface Change {
  /** Those that have committed since this reader's last message. */
  desks: string[];
  /** The latest round. Whatever is read after it began shows all those commits. */
  round: Round;
  readers: number;
}

/** The first message says that anything may have changed. A slow reader gets several rounds in one. */
export async function* changes(db: Database, signal?: AbortSignal): AsyncGenerator<Change> {
  const bell = await commitsOf(db);
  let round = await joiningRound(bell);
  const changed = new Set(round);
  function note(latest: Round): void {
    round = latest;
    for (const desk of latest) changed.add(desk);
  }
  bell.on("round", note);
  try {
    for (;;) {
      const desks = [...changed];
      changed.clear();
      yield { desks, round, readers: bell.listenerCount("round") };
      if (changed.size === 0) await once(bell, "noted", { signal });
    }
  } finally {
    bell.off("round", note);
  }
}

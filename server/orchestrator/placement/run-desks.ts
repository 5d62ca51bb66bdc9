import { type Database, openSession } from "@/db/client";
import { isHomeFull } from "@/db/disk";
import { isOutage } from "@/db/outage";
import { ANY_DESK } from "@/server/mesh/ids";
import { COMMANDED } from "@/server/orchestrator/channels";
import { ensureFirstDesk } from "@/server/orchestrator/first-desk";
import { log } from "@/server/platform/log";
import { Bell, rest } from "@/server/platform/waiting";
import { HeldDesks } from "./held-desks";
import { Placer } from "./placer";
import { lowerFlag, raiseFlag, readRoster } from "./roster";

/** A worker that dies sends no notification, so the others look this often. */
const LOOK_EVERY_MS = 2_000;
const REJOIN_EVERY_MS = 1_000;
/** After an outage, the first worker back gives the others this long, so as not to take every desk. */
const GATHER_MS = 1_500;

/** Runs this worker's share of the paper desks, also of those made later, until the signal. */
export async function runDesks(db: Database, signal: AbortSignal, onReady?: () => void): Promise<void> {
  await ensureFirstDesk(db);
  const bell = new Bell();
  signal.addEventListener("abort", bell.ring);
  // Failing that, they find out at their next look.
  const wakeWorkers = (): Promise<unknown> => db.$client.notify(COMMANDED, ANY_DESK).catch(() => {});
  const desks = new HeldDesks(db, wakeWorkers);
  const placer = new Placer();
  let taken = new Set<string>();
  let hasPeers = false;

  async function look(session: Database): Promise<void> {
    const roster = await readRoster(session);
    const { me, flags, posts } = roster;
    hasPeers = flags.present.length > 1;
    taken = new Set(posts.filter(({ writer }) => writer !== null).map(({ name }) => name));
    // A notification can be lost.
    for (const { name, hasCommands } of posts) if (hasCommands) desks.ring(name);

    if (flags.liveFeeds.length === 0 && (await raiseFlag(session, "liveFeeds"))) flags.liveFeeds.push(me);
    const isFull = desks.fullDisk.persists(posts, Date.now()) || isHomeFull();
    if (isFull !== flags.diskFull.includes(me)) await (isFull ? raiseFlag : lowerFlag)(session, "diskFull");

    const { take, release } = placer.next(roster, desks.names, (name) => desks.mayTake(name), Date.now());
    for (const name of release) desks.release(name);
    await desks.take(take);
  }

  async function attend(session: Database): Promise<void> {
    await raiseFlag(session, "present");
    await wakeWorkers();
    onReady?.();
    if (hasPeers) await rest(GATHER_MS, signal);
    for (; !signal.aborted; await bell.wait(LOOK_EVERY_MS)) await look(session);
  }

  const listener = await db.$client.listen(COMMANDED, (name) => (taken.has(name) ? desks.ring(name) : bell.ring()));
  try {
    while (!signal.aborted) {
      const session = openSession(db);
      session.ended.addEventListener("abort", bell.ring);
      await attend(session.db)
        .catch((error: unknown) => isOutage(error) || log("error", "Desks could not be handed out", { error }))
        .finally(session.end);
      await rest(REJOIN_EVERY_MS, signal);
    }
  } finally {
    await desks.releaseAll();
    await listener.unlisten();
  }
}

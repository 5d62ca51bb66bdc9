import { existsSync, statfsSync } from "node:fs";
import { CountersignError } from "@/server/platform/errors";
import { settings } from "@/server/platform/settings";

/** Enough for Postgres to stay up, so that people can still sign in and halt. A small disk keeps a share instead. */
const RESERVE_BYTES = 64 * 1024 * 1024;
const RESERVE_SHARE = 0.01;
/** The home may be on another machine, which is too slow to ask at every commit. */
const LOOK_EVERY_MS = 250;

let last = { at: -Infinity, isFull: false };

/** The home holds the keys and checkpoints, and the local database if there is one. */
export function isHomeFull(): boolean {
  if (performance.now() - last.at < LOOK_EVERY_MS) return last.isFull;
  const { home } = settings();
  const { bavail = 0, blocks = 0, bsize = 0 } = existsSync(home) ? statfsSync(home) : {};
  last = { at: performance.now(), isFull: bavail * bsize < Math.min(RESERVE_BYTES, blocks * bsize * RESERVE_SHARE) };
  return last.isFull;
}

export function assertRoomInHome(): void {
  if (!isHomeFull()) return;
  // Postgres's own code for a full disk, so that both are one kind of outage.
  const cause = Object.assign(new Error("No space left in the home"), { code: "53100" });
  throw new CountersignError("unavailable", `The disk that holds ${settings().home} is full.`, { cause });
}

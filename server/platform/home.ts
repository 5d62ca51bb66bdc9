import { createHash } from "node:crypto";
import { accessSync, chmodSync, constants, lstatSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { CountersignError, messageOf } from "./errors";

/** A socket's path holds 103 bytes on macOS and 107 on Linux, and ours add up to 30 to the home's. */
const MAX_HOME_BYTES = 70;
/** Characters that mean nothing to pg_ctl's shell or in a list of hosts. */
const PLAIN_PATH = /^[\w/.-]+$/;
/** The mode of a folder that the account running Postgres may pass through, but not list. */
export const PASS_THROUGH = 0o711;

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Creates the home if it is missing, and returns its real path. An existing folder keeps its permissions. */
export function prepareHome(home: string): string {
  const realHome = createHome(home);
  // Checked before anything is written, or one stray `sudo` would leave folders that lock the owner out.
  assertOwn(join(realHome, "postgres"));
  return realHome;
}

function createHome(home: string): string {
  try {
    mkdirSync(dirname(home), { recursive: true });
    makeFolder(home, isRoot() ? PASS_THROUGH : 0o700);
    accessSync(home, constants.W_OK | constants.X_OK);
    return realpathSync(home);
  } catch (error) {
    throw new CountersignError(
      "unavailable",
      `Cannot write to ${home} (${messageOf(error)}). Set COUNTERSIGN_HOME to a folder of yours.`,
    );
  }
}

/** Gives a new folder exactly this mode, whatever the umask. */
export function makeFolder(folder: string, mode: number): string {
  if (mkdirSync(folder, { recursive: true, mode })) chmodSync(folder, mode);
  return folder;
}

/** Root runs Postgres under another account, which a private folder anywhere above this one shuts out. */
export function isOpenToPostgres(folder: string): boolean {
  if (!isRoot()) return true;
  if (!(statSync(folder).mode & constants.S_IXOTH)) return false;
  return folder === dirname(folder) || isOpenToPostgres(dirname(folder));
}

/**
 * The folder for sockets and other things that last only while something runs. It is in the home unless that path
 * will not do for a socket. The other place ignores TMPDIR, because every process must arrive at the same one.
 */
export function runFolder(home: string): string {
  const realHome = prepareHome(home);
  const fits = realHome.length <= MAX_HOME_BYTES && PLAIN_PATH.test(realHome) && isOpenToPostgres(realHome);
  const digest = createHash("sha256").update(realHome).digest("hex").slice(0, 16);
  const folder = fits ? join(realHome, "run") : `/tmp/countersign-${digest}`;
  assertOwn(makeFolder(folder, PASS_THROUGH));
  return folder;
}

function assertOwn(folder: string): void {
  const found = lstatSync(folder, { throwIfNoEntry: false });
  if (!found || found.uid === process.getuid?.()) return;
  throw new CountersignError(
    "unavailable",
    `${folder} belongs to another user. Run Countersign as that user, or set another COUNTERSIGN_HOME.`,
  );
}

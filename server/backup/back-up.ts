import { accessSync, constants, createReadStream, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { desc } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { withDump } from "@/db/dump/dump";
import { hasCluster } from "@/db/local/layout";
import { appliedMigrations } from "@/db/migrate";
import { drainPositions } from "@/db/schema/drain";
import { CHECKPOINT_SUFFIX, checkpointsFolder, Notary } from "@/server/observability/audit/notary";
import { keysFolder } from "@/server/observability/keys/key-files";
import { CountersignError, type ErrorCode, messageOf } from "@/server/platform/errors";
import { settings } from "@/server/platform/settings";
import type { Content } from "@/server/platform/zip";
import { ALLOWED_NAME, tableFile, writeArchive } from "./archive";
import { ownFiles } from "./own-files";

interface Backup {
  file: string;
  bytes: number;
  madeAt: string;
  /** What the home holds and the backup does not. */
  leftOut: string[];
}

const NO_INSTALL = "There is no install to back up. Check COUNTERSIGN_HOME and DATABASE_URL.";
const NO_ROOM = ["ENOSPC", "EDQUOT", "EFBIG"];

function cannotWrite(code: ErrorCode, file: string, error: unknown): CountersignError {
  return new CountersignError(code, `Cannot write ${file} (${messageOf(error)}).`);
}

/** Called first, so that a mistake in the name costs no time. */
export function assertWritable(file: string, mayReplace: boolean): void {
  try {
    accessSync(dirname(file), constants.W_OK);
  } catch (error) {
    throw cannotWrite("invalid", file, error);
  }
  const found = statSync(file, { throwIfNoEntry: false });
  if (found && !found.isFile()) throw new CountersignError("invalid", `${file} is not a file. Name one to write.`);
  if (found && !mayReplace) throw new CountersignError("conflict", `${file} exists. Name another, or add --replace.`);
}

/** Called before connecting, which would make a cluster in a mistyped home and leave it running. */
export function assertHasDatabase(): void {
  const { databaseUrl, home } = settings();
  if (!databaseUrl && !hasCluster(home)) throw new CountersignError("not-found", NO_INSTALL);
}

function smallFiles(folder: string, suffix: string, prefix: string): Record<string, Content> {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(suffix)) : [];
  return Object.fromEntries(names.map((name) => [`${prefix}/${name}`, [readFileSync(join(folder, name))]]));
}

async function* opened(path: string): Content {
  yield* createReadStream(path);
}

/** A scheduled backup often runs without the server's settings, so the database is asked too. */
async function drainAddress(tx: Transaction): Promise<string | null> {
  const { target, triedAt } = drainPositions;
  const [last] = await tx.select({ target }).from(drainPositions).orderBy(desc(triedAt)).limit(1);
  return last?.target ?? settings().drain?.address ?? null;
}

/** Writes the install as of one moment to one file, while its desks go on. It neither migrates nor records anything. */
export async function backUp(db: Database, file: string): Promise<Backup> {
  const { home } = settings();
  if ((await appliedMigrations(db)).length === 0) throw new CountersignError("not-found", NO_INSTALL);
  const { branch } = await Notary.of(db);
  // Before the snapshot, so that none counts entries that the snapshot lacks.
  const checkpoints = smallFiles(checkpointsFolder(branch), CHECKPOINT_SUFFIX, "checkpoints");

  return withDump(db, async ({ tables, ...outline }, tx) => {
    const madeAt = new Date().toISOString();
    // After the snapshot: a key is on disk before any row that needs it.
    const keys = smallFiles(keysFolder(), ".key", "keys");
    const { files, leftOut } = ownFiles(home);
    const contents: Record<string, Content> = {
      ...keys,
      ...checkpoints,
      ...Object.fromEntries(files.map((name) => [name, opened(join(home, name))])),
    };
    // One such name, like the `._install.key` that a copy from macOS leaves, and a restore would refuse the whole file.
    const strays = Object.keys(contents).filter((name) => !ALLOWED_NAME.test(name));
    for (const name of strays) delete contents[name];
    for (const [table, rows] of Object.entries(tables)) contents[tableFile(table)] = rows;
    const manifest = { madeAt, branch, drain: await drainAddress(tx), ...outline };
    await writeArchive(file, contents, manifest).catch((error) => {
      throw NO_ROOM.includes(error.code) ? cannotWrite("unavailable", file, error) : error;
    });
    return { file, bytes: statSync(file).size, madeAt, leftOut: [...leftOut, ...strays] };
  });
}

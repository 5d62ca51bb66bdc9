import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { closeDatabase, openDatabase, withBareDatabase } from "@/db/connect";
import { openArchive } from "@/server/backup/archive";
import { backUp } from "@/server/backup/back-up";
import { type RestoreOptions, restore } from "@/server/backup/restore";
import { scratchFolder } from "./audit";
import { emptyDatabase, testDatabase } from "./database";

/** Points the settings at a new database, and at `home`, for the rest of the test. */
function moveTo(home: string, { url, drop }: { url: string; drop(): Promise<void> }) {
  vi.stubEnv("COUNTERSIGN_HOME", home).stubEnv("DATABASE_URL", url);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await drop();
  });
}

/** Its tables are made, and hold nothing. */
export async function newInstall() {
  const home = scratchFolder();
  const database = await testDatabase();
  moveTo(home, database);
  return { home, db: database.db };
}

export async function emptyTarget(home = scratchFolder()) {
  moveTo(home, await emptyDatabase());
  return home;
}

export async function takeBackup() {
  const file = join(scratchFolder(), "backup.zip");
  await withBareDatabase((db) => backUp(db, file));
  return file;
}

export async function restoreFile(file: string, options?: RestoreOptions) {
  const archive = await openArchive(file);
  const report = await withBareDatabase((db) => restore(db, archive, options)).finally(archive.close);
  const db = await openDatabase();
  onTestFinished(() => closeDatabase(db));
  return { ...report, db };
}

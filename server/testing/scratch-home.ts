import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stopCluster } from "@/db/local/cluster";
import { runFolder } from "@/server/platform/home";

export function scratchHome() {
  return mkdtempSync(join(tmpdir(), "countersign-test-"));
}

/** Stops the home's database, if it has one, and deletes all that the home left behind. */
export async function removeHome(home: string) {
  await stopCluster(home);
  deleteHome(home);
}

/** A Postgres whose files are deleted under it stops by itself within a minute. */
export function deleteHome(home: string) {
  for (const folder of [runFolder(home), home]) rmSync(folder, { recursive: true, force: true });
}

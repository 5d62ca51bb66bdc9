import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stopHome } from "@/server/cli/serve/stop-home";
import { runFolder } from "@/server/platform/home";

export function scratchHome() {
  return mkdtempSync(join(tmpdir(), "countersign-test-"));
}

/** Stops the home's servers and database, and deletes all that the home left behind. */
export async function removeHome(home: string) {
  await stopHome(home);
  deleteHome(home);
}

/** A Postgres whose files are deleted under it stops by itself within a minute. */
export function deleteHome(home: string) {
  for (const folder of [runFolder(home), home]) rmSync(folder, { recursive: true, force: true });
}

import type { Database } from "@/db/client";
import { startLocal } from "@/db/connect";
import { hasCluster } from "@/db/local/layout";
import { appliedMigrations } from "@/db/migrate";
import { reasonOf } from "@/server/cli/output";
import { currentTrouble } from "@/server/orchestrator/operations/trouble";
import { isCountersignError } from "@/server/platform/errors";
import { log } from "@/server/platform/log";
import { settings } from "@/server/platform/settings";
import { rest } from "@/server/platform/waiting";

const LOOK_EVERY_MS = 2_000;

/** Returns why it does not start, if it does not. A cluster whose files are gone is never made anew. */
async function reviveLocal(): Promise<string | undefined> {
  const { databaseUrl, home } = settings();
  if (databaseUrl) return undefined;
  if (!hasCluster(home)) return `The local database is no longer in ${home}.`;
  await startLocal();
}

/**
 * Until the signal: logs when trading stops and when it goes on, and starts the local database again after a crash.
 * Throws once a later version has migrated the database.
 */
export async function watchDatabase(db: Database, signal: AbortSignal): Promise<void> {
  const said = new Set<string>();
  function sayOnce(message: string): void {
    if (!said.has(message)) log("error", message);
    said.add(message);
  }

  for (await rest(LOOK_EVERY_MS, signal); !signal.aborted; await rest(LOOK_EVERY_MS, signal)) {
    const trouble = await currentTrouble(db);
    if (signal.aborted) return;
    if (trouble) sayOnce(trouble.message);
    else if (said.size > 0) {
      log("warn", "Trading goes on");
      said.clear();
    }
    if (trouble && trouble.kind !== "no-worker") {
      const failure = await reviveLocal().catch(reasonOf);
      if (failure) sayOnce(failure);
    } else {
      // Any other failure is the next round's trouble.
      await appliedMigrations(db).catch((error: unknown) => isCountersignError(error) && Promise.reject(error));
    }
  }
}

import type { Database } from "@/db/client";
import { closeDatabase } from "@/db/connect";
import { sharedDatabase } from "@/db/shared";
import { modelSettings } from "@/server/agents/models/settings";
import { stopOnSignals } from "@/server/cli/stop-signal";
import { checkKeys } from "@/server/observability/keys/secrets";
import { captureConsole } from "@/server/observability/logs/console";
import { configuredCollector } from "@/server/observability/otlp/settings";
import { whileWatching } from "@/server/orchestrator/operations/watch";
import { loadTeamAgents } from "@/server/orchestrator/outside/team-file";
import { settings } from "@/server/platform/settings";
import { untilAborted } from "@/server/platform/waiting";
import { listenForStop } from "./control";
import { runDesksInThread } from "./desks-thread";

interface Duties {
  hasWorker: boolean;
  /** Called once the database is open. */
  open(db: Database): Promise<void> | void;
  close?(): Promise<void>;
}

/** What `serve` and `worker` share. It runs until a signal or `stop` arrives. */
export async function runProcess({ hasWorker, open, close }: Duties): Promise<void> {
  const { home } = settings();
  // A bad setting should stop the command, and not each desk in turn.
  modelSettings();
  configuredCollector();
  await loadTeamAgents();
  const stopping = stopOnSignals();
  // Libraries log to standard output, which is kept for the command's result.
  captureConsole();
  // The app and the desks read their settings from the environment.
  process.env.COUNTERSIGN_HOME = home;
  await listenForStop(home, () => stopping.abort());

  const db = await sharedDatabase();
  try {
    await checkKeys(db);
    await open(db);
    await whileWatching(db, () => (hasWorker ? runDesksInThread : untilAborted)(stopping.signal));
  } finally {
    await close?.();
    await closeDatabase(db);
  }
}

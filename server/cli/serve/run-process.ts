import type { Database } from "@/db/client";
import { closeDatabase } from "@/db/connect";
import type { ProcessRole } from "@/db/schema/operations";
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
import { whilePulsing } from "./pulse-thread";
import { watchDatabase } from "./watch-database";

interface Duties<Opened> {
  role: ProcessRole;
  /** Runs while the worker starts. */
  open(db: Database): Promise<Opened>;
  onReady(opened: Opened): void;
  close?(): Promise<void>;
}

/** What `serve` and `worker` share. It runs until a signal or `stop` arrives. */
export async function runProcess<Opened>({ role, open, onReady, close }: Duties<Opened>): Promise<void> {
  const { home } = settings();
  // A bad setting should stop the command, and not each desk in turn.
  modelSettings();
  configuredCollector();
  await loadTeamAgents();
  const stopping = stopOnSignals();
  const { signal } = stopping;
  // Libraries log to standard output, which is kept for the command's result.
  captureConsole();
  // A log on a full disk loses its lines, and must not end the process.
  process.stderr.on("error", () => {});
  // The app and the desks read their settings from the environment.
  process.env.COUNTERSIGN_HOME = home;
  await listenForStop(home, () => stopping.abort());

  async function work(db: Database): Promise<void> {
    const worker = role === "console" ? { ready: undefined, done: untilAborted(signal) } : runDesksInThread(signal);
    const starting = Promise.all([open(db), worker.ready]).then(([opened]) => {
      onReady(opened);
      return watchDatabase(db, signal);
    });
    try {
      await Promise.race([starting, worker.done]);
    } finally {
      stopping.abort();
      await worker.done;
    }
  }

  await whilePulsing(async () => {
    const db = await sharedDatabase();
    try {
      await checkKeys(db);
      await whileWatching(db, role, () => work(db));
    } finally {
      await close?.();
      await closeDatabase(db);
    }
  });
}

import { closeDatabase } from "@/db/connect";
import { sharedDatabase } from "@/db/shared";
import { modelSettings } from "@/server/agents/models/settings";
import { firstRunPath } from "@/server/auth/first-run";
import { checkKeys } from "@/server/observability/keys/secrets";
import { captureConsole } from "@/server/observability/logs/console";
import { configuredCollector } from "@/server/observability/otlp/settings";
import { whileWatching } from "@/server/orchestrator/operations/watch";
import { loadTeamAgents } from "@/server/orchestrator/outside/team-file";
import { settings } from "@/server/platform/settings";
import { listen } from "./console-server";
import { listenForStop } from "./control";
import { runDesksInThread } from "./desks-thread";

export interface Addresses {
  url: string;
  /** The one-time link that creates the first person, while there is none. */
  firstRunUrl: string | null;
}

/** Runs the console and the desks until a signal or `stop` arrives. */
export async function serve(onReady: (addresses: Addresses) => void): Promise<void> {
  const { home, host, port, publicUrl } = settings();
  // A bad setting should stop the command, and not each desk in turn.
  modelSettings();
  configuredCollector();
  await loadTeamAgents();
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  // Not `once`: npm passes on a Ctrl-C that the terminal has already delivered.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  // Next.js logs to standard output, which is kept for the addresses.
  captureConsole();

  const web = await listen(host, port);
  // The app and the desks read their settings from the environment.
  Object.assign(process.env, { PORT: String(web.port), COUNTERSIGN_HOME: home });
  await listenForStop(home, stop);
  const db = await sharedDatabase();
  try {
    await checkKeys(db);
    await web.open();
    const path = await firstRunPath(db);
    const url = publicUrl ?? web.url;
    onReady({ url, firstRunUrl: path && `${url}${path}` });
    await whileWatching(db, () => runDesksInThread(stopping.signal));
  } finally {
    await web.close();
    await closeDatabase(db);
  }
}

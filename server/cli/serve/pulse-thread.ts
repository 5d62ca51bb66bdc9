import { prepareLayout, urlOf } from "@/db/local/layout";
import { promisePulse } from "@/server/platform/process-name";
import { settings } from "@/server/platform/settings";
import { startThread } from "./start-thread";

/**
 * For `work` that opens the database and holds locks for long. The pulse has a thread to itself, so that no amount of
 * work is mistaken for a freeze.
 */
export function whilePulsing<T>(work: () => Promise<T>): Promise<T> {
  const { databaseUrl, home } = settings();
  promisePulse();
  const thread = startThread("pulse-worker", databaseUrl ?? urlOf(prepareLayout(home)));
  return work().finally(() => thread.terminate());
}

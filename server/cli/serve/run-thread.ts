import { parentPort } from "node:worker_threads";
import type { Database } from "@/db/client";
import { withDatabase } from "@/server/cli/output";
import { whileCounting } from "@/server/orchestrator/operations/watch";

/** The whole life of a thread that works on the database. `signal` aborts when `stopThreadOn` asks. */
export async function runThread(work: (db: Database, signal: AbortSignal) => Promise<unknown>): Promise<never> {
  const stopping = new AbortController();
  parentPort?.once("message", () => stopping.abort());
  await withDatabase((db) => whileCounting(db, () => work(db, stopping.signal)));
  // Ends this thread alone, whatever timers are left.
  process.exit(0);
}

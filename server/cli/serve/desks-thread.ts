import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { reasonOf } from "@/server/cli/output";
import { CountersignError } from "@/server/platform/errors";
import { startThread } from "./start-thread";

/** Whatever a desk has not committed by then runs again at the next start. */
const STOP_WAIT_MS = 30_000;

/** Runs the desks on a thread of their own until `signal` aborts, and rejects if they end in any other way. */
export async function runDesksInThread(
  signal: AbortSignal,
  worker: Worker = startThread("desks-worker"),
): Promise<void> {
  const stop = (): void => {
    worker.postMessage("stop");
    setTimeout(() => worker.terminate(), STOP_WAIT_MS).unref();
  };
  if (signal.aborted) stop();
  else signal.addEventListener("abort", stop);

  const [status] = await once(worker, "exit").catch((error: unknown) => {
    throw new CountersignError("unavailable", `The desks failed: ${reasonOf(error)}`, { cause: error });
  });
  if (!signal.aborted) throw new CountersignError("unavailable", "The desks stopped without being asked to.");
  if (status !== 0) throw new CountersignError("unavailable", "The desks did not stop in time, and were cut off.");
}

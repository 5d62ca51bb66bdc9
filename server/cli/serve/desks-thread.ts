import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { reasonOf } from "@/server/cli/output";
import { CountersignError } from "@/server/platform/errors";
import { startThread, stopThreadOn } from "./start-thread";

/** Whatever a desk has not committed by then runs again at the next start. */
const STOP_WAIT_MS = 30_000;

async function untilExit(thread: Worker, signal: AbortSignal): Promise<void> {
  const [status] = await once(thread, "exit").catch((error: unknown) => {
    throw new CountersignError("unavailable", `The desks failed: ${reasonOf(error)}`, { cause: error });
  });
  if (!signal.aborted) throw new CountersignError("unavailable", "The desks stopped without being asked to.");
  if (status !== 0) throw new CountersignError("unavailable", "The desks did not stop in time, and were cut off.");
}

/** Runs the desks on a thread of their own until `signal` aborts. `done` rejects if they end in any other way. */
export function runDesksInThread(
  signal: AbortSignal,
  thread: Worker = startThread("desks-worker"),
): Record<"ready" | "done", Promise<void>> {
  stopThreadOn(signal, thread, STOP_WAIT_MS);
  return { ready: new Promise((resolve) => thread.once("message", resolve)), done: untilExit(thread, signal) };
}

import { once } from "node:events";
import type { Claim } from "@/db/job-queue";
import { startThread, stopThreadOn } from "./start-thread";

/** A job that is busy computing never hears the request to stop, and is cut off after this. */
const STOP_WAIT_MS = 5_000;

/** Gives a job a thread of its own, so that it can keep a core busy while the desks answer at once. */
export async function runJobInThread(claim: Claim, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const worker = startThread("job-worker", claim);
  stopThreadOn(signal, worker, STOP_WAIT_MS);
  await once(worker, "exit");
}

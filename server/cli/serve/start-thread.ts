import { Worker } from "node:worker_threads";
import { untilAborted } from "@/server/platform/waiting";

type Entry = "desks-worker" | "job-worker" | "pulse-worker";

function newThread(name: Entry, workerData: unknown): Worker {
  const options = { workerData, stderr: true };
  if (import.meta.url.endsWith(".js")) return new Worker(new URL(`${name}.js`, import.meta.url), options);
  // Run from source: a thread does not inherit the TypeScript loader.
  const entry = JSON.stringify(new URL(`${name}.ts`, import.meta.url));
  const code = `import("tsx/esm/api").then((tsx) => (tsx.register(), import(${entry})))`;
  return new Worker(code, { ...options, eval: true });
}

/** Starts one of this folder's entry points, from the bundle or from source. */
export function startThread(name: Entry, workerData?: unknown): Worker {
  const thread = newThread(name, workerData);
  // Node's own pipe breaks for good when one write fails, as on a full disk.
  thread.stderr.on("data", (text) => process.stderr.write(text));
  return thread;
}

/** Asks the thread to stop at the signal, and cuts it off if it has not after `waitMs`. */
export function stopThreadOn(signal: AbortSignal, thread: Worker, waitMs: number): void {
  void untilAborted(signal).then(() => {
    thread.postMessage("stop");
    setTimeout(() => thread.terminate(), waitMs).unref();
  });
}

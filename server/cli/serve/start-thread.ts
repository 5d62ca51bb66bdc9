import { Worker } from "node:worker_threads";

/** Starts one of this folder's entry points, from the bundle or from source. */
export function startThread(name: "desks-worker" | "job-worker", workerData?: unknown): Worker {
  if (import.meta.url.endsWith(".js")) return new Worker(new URL(`${name}.js`, import.meta.url), { workerData });
  // Run from source: a thread does not inherit the TypeScript loader.
  const entry = JSON.stringify(new URL(`${name}.ts`, import.meta.url));
  const code = `import("tsx/esm/api").then((tsx) => (tsx.register(), import(${entry})))`;
  return new Worker(code, { eval: true, workerData });
}

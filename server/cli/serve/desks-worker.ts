import { once } from "node:events";
import { parentPort } from "node:worker_threads";
import { withDatabase } from "@/server/cli/output";

const stopping = new AbortController();
parentPort?.once("message", () => stopping.abort());

await withDatabase(async () => stopping.signal.aborted || once(stopping.signal, "abort"));
// Ends this thread alone, whatever timers are left.
process.exit(0);

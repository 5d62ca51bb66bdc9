import { parentPort } from "node:worker_threads";
import { withDatabase } from "@/server/cli/output";
import { runDesks } from "@/server/orchestrator/run-desks";

const stopping = new AbortController();
parentPort?.once("message", () => stopping.abort());

await withDatabase((db) => runDesks(db, stopping.signal));
// Ends this thread alone, whatever timers are left.
process.exit(0);

import { parentPort } from "node:worker_threads";
import { keepRolledUp } from "@/server/api/keep-rolled-up";
import { withDatabase } from "@/server/cli/output";
import { whileExportingTraces } from "@/server/observability/otlp/export";
import { whileCounting } from "@/server/orchestrator/operations/watch";
import { runDesks } from "@/server/orchestrator/placement/run-desks";
import { serveQueues } from "./job-queues";
import { whileKeepingRecord } from "./keep-record";

const stopping = new AbortController();
parentPort?.once("message", () => stopping.abort());
const sayReady = (): void => parentPort?.postMessage("ready");

await withDatabase((db) =>
  whileCounting(db, () =>
    whileKeepingRecord(db, () =>
      Promise.all([
        whileExportingTraces(db, () => runDesks(db, stopping.signal, sayReady)),
        serveQueues(db, stopping.signal),
        keepRolledUp(db, stopping.signal),
      ]),
    ),
  ),
);
// Ends this thread alone, whatever timers are left.
process.exit(0);

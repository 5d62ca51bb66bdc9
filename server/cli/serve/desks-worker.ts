import { parentPort } from "node:worker_threads";
import { keepRolledUp } from "@/server/api/keep-rolled-up";
import { whileExportingTraces } from "@/server/observability/otlp/export";
import { runDesks } from "@/server/orchestrator/placement/run-desks";
import { serveQueues } from "./job-queues";
import { whileKeepingRecord } from "./keep-record";
import { runThread } from "./run-thread";

await runThread((db, signal) =>
  whileKeepingRecord(db, () =>
    Promise.all([
      whileExportingTraces(db, () => runDesks(db, signal, () => parentPort?.postMessage("ready"))),
      serveQueues(db, signal),
      keepRolledUp(db, signal),
    ]),
  ),
);

import { parentPort } from "node:worker_threads";
import { withDatabase } from "@/server/cli/output";
import { runNotices } from "@/server/observability/notices/deliver";
import { whileExportingTraces } from "@/server/observability/otlp/export";
import { runJobs } from "@/server/orchestrator/jobs/run-jobs";
import { whileCounting } from "@/server/orchestrator/operations/watch";
import { runDesks } from "@/server/orchestrator/run-desks";
import { runJobInThread } from "./job-thread";
import { whileKeepingRecord } from "./keep-record";

const stopping = new AbortController();
parentPort?.once("message", () => stopping.abort());

await withDatabase((db) =>
  whileCounting(db, () =>
    whileKeepingRecord(db, () =>
      Promise.all([
        whileExportingTraces(db, () => runDesks(db, stopping.signal)),
        runNotices(db, stopping.signal),
        runJobs(db, stopping.signal, runJobInThread),
      ]),
    ),
  ),
);
// Ends this thread alone, whatever timers are left.
process.exit(0);

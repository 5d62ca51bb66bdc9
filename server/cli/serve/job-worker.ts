import { parentPort, workerData } from "node:worker_threads";
import type { Claim } from "@/db/job-queue";
import { withDatabase } from "@/server/cli/output";
import { JOB_KINDS } from "@/server/orchestrator/jobs/kinds";
import { performJob } from "@/server/orchestrator/jobs/perform";
import { whileCounting } from "@/server/orchestrator/operations/watch";

const stopping = new AbortController();
parentPort?.once("message", () => stopping.abort());

await withDatabase((db) => whileCounting(db, () => performJob(db, JOB_KINDS, workerData as Claim, stopping.signal)));
// Ends this thread alone, whatever timers are left.
process.exit(0);

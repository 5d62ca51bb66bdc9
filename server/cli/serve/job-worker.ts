import { workerData } from "node:worker_threads";
import type { Claim } from "@/db/job-queue";
import { JOB_KINDS } from "@/server/orchestrator/jobs/kinds";
import { performJob } from "@/server/orchestrator/jobs/perform";
import { runThread } from "./run-thread";

await runThread((db, signal) => performJob(db, JOB_KINDS, workerData as Claim, signal));

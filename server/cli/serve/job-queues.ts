import type { Database } from "@/db/client";
import { NOTICE_CHANNELS } from "@/db/schema/notice-channels";
import { noticeConsumer } from "@/server/observability/notices/deliver";
import { runJobs } from "@/server/orchestrator/jobs/engine";
import { kindConsumers } from "@/server/orchestrator/jobs/kind-consumers";
import { modelConsumers } from "@/server/orchestrator/jobs/model-calls";
import { runJobInThread } from "./job-thread";

/** A worker's share of the install's jobs, until the signal. */
export function serveQueues(db: Database, signal: AbortSignal): Promise<void> {
  const notices = NOTICE_CHANNELS.map((channel) => noticeConsumer(db, channel));
  return runJobs(db, [...kindConsumers(db, runJobInThread), ...notices, ...modelConsumers(db)], signal);
}

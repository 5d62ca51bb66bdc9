import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { jobs } from "@/db/schema/jobs";
import type { LogReport } from "@/server/observability/audit/report";
import { type AuditStatus, auditStatus, type LogStatus } from "@/server/observability/audit/status";
import { type Job, latestJob, startJob } from "@/server/orchestrator/jobs/jobs";
import { verifyJob } from "@/server/orchestrator/jobs/verify-job";
import { CountersignError } from "@/server/platform/errors";

export interface LogListing extends LogStatus {
  /** `signed` has a checkpoint, but has not been verified against one here. */
  state: "failed" | "unanchored" | "signed" | "verified";
  /** The last verification that ran to its end, which a cancelled one does not hide. */
  verified: (LogReport & { at: Date | null }) | null;
  job: Job | null;
}

async function listingOf(db: Database, log: LogStatus): Promise<LogListing> {
  const [done] = await db
    .select()
    .from(jobs)
    .where(and(eq(jobs.kind, verifyJob.name), eq(jobs.subject, log.name), eq(jobs.state, "done")))
    .orderBy(desc(jobs.createdAt))
    .limit(1);
  const verified = done ? { ...(done.result as LogReport), at: done.endedAt } : null;
  const finding = log.finding ?? verified?.finding ?? null;
  const state = finding
    ? "failed"
    : !log.checkpoint
      ? "unanchored"
      : verified?.state === "verified"
        ? "verified"
        : "signed";
  return { ...log, finding, state, verified, job: await latestJob(db, verifyJob, log.name, "public") };
}

export async function logListings(db: Database): Promise<Omit<AuditStatus, "logs"> & { logs: LogListing[] }> {
  const status = await auditStatus(db);
  return { ...status, logs: await Promise.all(status.logs.map((log) => listingOf(db, log))) };
}

/** Of one log, or of all. A log that is being verified already is left to that run. */
export async function startVerifying(db: Database, person: string, only?: string): Promise<void> {
  const logs = (await logListings(db)).logs.filter(({ name }) => name === (only ?? name));
  if (logs.length === 0) throw new CountersignError("not-found", `There is no desk named ${only}.`);
  for (const { name, job } of logs) {
    if (job && !job.endedAt) continue;
    await startJob(db, verifyJob, { log: name }, { by: { id: person, clearance: "public" }, subject: name });
  }
}

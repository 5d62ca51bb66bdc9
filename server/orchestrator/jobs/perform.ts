import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { isOutage } from "@/db/outage";
import { type JobProgress, jobs } from "@/db/schema/jobs";
import { CountersignError, isCountersignError } from "@/server/platform/errors";
import { log } from "@/server/platform/log";
import { endJob, jobRow } from "./jobs";
import type { JobKind } from "./kind";

const PROGRESS_EVERY_MS = 250;

/** Runs a job and records its result or failure. One that was stopped, or lost the database, is left unended. */
export async function performJob(
  db: Database,
  kinds: readonly JobKind[],
  id: string,
  signal: AbortSignal,
): Promise<void> {
  const job = await jobRow(db, id);
  let progress: JobProgress | undefined;
  let saved: JobProgress | undefined;
  async function saveProgress(): Promise<void> {
    if (progress === saved) return;
    saved = progress;
    await db.update(jobs).set({ progress }).where(eq(jobs.id, id));
  }
  const report = (latest: JobProgress): void => {
    progress = latest;
  };

  // Progress that could not be saved is overtaken by the next.
  const timer = setInterval(() => saveProgress().catch(() => {}), PROGRESS_EVERY_MS);
  try {
    const kind = kinds.find(({ name }) => name === job.kind);
    if (!kind) throw new CountersignError("invalid", `This version of Countersign cannot run a ${job.kind} job.`);
    const result = await kind.run(kind.input.parse(job.input), { db, signal, report });
    await saveProgress();
    if (!signal.aborted) await endJob(db, job, { state: "done", result });
  } catch (error) {
    if (!signal.aborted && !isOutage(error)) await endJob(db, job, { state: "failed", error: explain(id, error) });
  } finally {
    clearInterval(timer);
  }
}

function explain(id: string, error: unknown): string {
  if (isCountersignError(error)) return error.message;
  const reference = id.slice(0, 8);
  log("error", "A job failed", { reference, error });
  return `The job failed. The server's log has the cause, under ${reference}.`;
}

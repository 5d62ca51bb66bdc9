import { and, desc, eq, isNull } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { ring } from "@/db/job-bell";
import { queueJob } from "@/db/job-queue";
import { jobs } from "@/db/schema/jobs";
import { type Classification, clears } from "@/server/mesh/classification";
import { notifyChanged } from "@/server/orchestrator/channels";
import { CountersignError, required } from "@/server/platform/errors";
import type { JobKind } from "./kind";

type JobRow = typeof jobs.$inferSelect;

export interface Job<Result = unknown>
  extends Pick<
    JobRow,
    "id" | "kind" | "subject" | "startedBy" | "state" | "progress" | "error" | "createdAt" | "endedAt"
  > {
  /** Null until it is done, and for a reader with less clearance than its starter. */
  result: Result | null;
  /** Somebody has cancelled it, and it has not stopped yet. */
  stopping: boolean;
}

export interface Starter {
  id: string;
  clearance: Classification;
}

function jobOf(row: JobRow, clearance: Classification): Job {
  const { id, kind, subject, startedBy, state, progress, error, createdAt, endedAt } = row;
  return {
    id,
    kind,
    subject,
    startedBy,
    state,
    progress,
    error,
    createdAt,
    endedAt,
    result: clears(clearance, row.clearance as Classification) ? row.result : null,
    stopping: row.cancelledAt !== null && endedAt === null,
  };
}

/** Queues a job and returns its id. Given a transaction, the job exists only if that commits. */
export function startJob<Input>(
  db: Database | Transaction,
  kind: JobKind<Input>,
  input: NoInfer<Input>,
  { by, subject }: { by: Starter; subject?: string },
): Promise<string> {
  return db.transaction(async (tx) => {
    const values = { kind: kind.name, queue: kind.queue, subject, input, startedBy: by.id, clearance: by.clearance };
    const { id } = required((await tx.insert(jobs).values(values).returning({ id: jobs.id }))[0], "job");
    await queueJob(tx, kind.queue, {}, { id });
    await notifyChanged(tx);
    return id;
  });
}

export async function jobRow(db: Database | Transaction, id: string): Promise<JobRow> {
  const [row] = await db.select().from(jobs).where(eq(jobs.id, id));
  if (!row) throw new CountersignError("not-found", "There is no such job.");
  return row;
}

export async function readJob(db: Database, id: string, clearance: Classification): Promise<Job> {
  return jobOf(await jobRow(db, id), clearance);
}

/** The newest job of a kind on a subject. */
export async function latestJob<Result>(
  db: Database | Transaction,
  kind: JobKind<unknown, Result>,
  subject: string,
  clearance: Classification,
): Promise<Job<Result> | null> {
  const [row] = await db
    .select()
    .from(jobs)
    .where(and(eq(jobs.kind, kind.name), eq(jobs.subject, subject)))
    .orderBy(desc(jobs.createdAt))
    .limit(1);
  return row ? (jobOf(row, clearance) as Job<Result>) : null;
}

/** Tells open consoles too. A job that has ended stays as it is. */
export async function updateJob(tx: Transaction, id: string, change: Partial<JobRow>): Promise<void> {
  await tx
    .update(jobs)
    .set(change)
    .where(and(eq(jobs.id, id), isNull(jobs.endedAt)));
  await notifyChanged(tx);
}

export function endJob(
  tx: Transaction,
  id: string,
  end: Pick<typeof jobs.$inferInsert, "state" | "result" | "error" | "progress">,
): Promise<void> {
  return updateJob(tx, id, { ...end, endedAt: new Date() });
}

/** A queued job ends at once, and a running one when its worker has stopped it. */
export function cancelJob(db: Database, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [row] = await tx
      .update(jobs)
      .set({ cancelledAt: new Date() })
      .where(and(eq(jobs.id, id), isNull(jobs.endedAt)))
      .returning();
    if (!row) throw new CountersignError("conflict", "This job has already ended.");
    // Its place in the queue is left to the worker, who may be taking it just now and locks in the other order.
    await (row.state === "queued" ? endJob(tx, id, { state: "cancelled" }) : ring(tx, id));
  });
}

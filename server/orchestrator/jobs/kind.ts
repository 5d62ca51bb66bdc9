import type { z } from "zod";
import type { Database, Transaction } from "@/db/client";
import type { JOB_QUEUES } from "@/db/job-queue";
import type { JobProgress } from "@/db/schema/jobs";

export interface JobContext {
  db: Database;
  /** Aborts on a cancel, a stop or a takeover. Whatever the job then returns or throws is dropped. */
  signal: AbortSignal;
  /** Cheap enough to call for every item. It is stored a few times a second, while the job awaits something. */
  report(progress: JobProgress): void;
  /** For a write that must happen once. It commits with the job's end, and what it returns is the job's result. */
  conclude<Result>(write: (tx: Transaction) => Promise<Result>): Promise<Result>;
}

/** A kind of long work, from JSON to JSON. After a restart `run` begins again, so all but `conclude` must be safe to repeat. */
export interface JobKind<Input = unknown, Result = unknown> {
  name: string;
  queue: (typeof JOB_QUEUES)[number];
  input: z.ZodType<Input>;
  run(input: Input, context: JobContext): Promise<Result>;
}

export function defineJob<Input, Result>(kind: JobKind<Input, Result>): JobKind<Input, Result> {
  return kind;
}

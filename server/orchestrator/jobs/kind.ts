import type { z } from "zod";
import type { Database } from "@/db/client";
import type { JOB_QUEUES } from "@/db/job-queue";
import type { JobProgress } from "@/db/schema/jobs";

export interface JobContext {
  db: Database;
  /** Aborts when somebody cancels, or the server stops. Whatever the job then returns or throws is dropped. */
  signal: AbortSignal;
  /** Cheap enough to call for every item. It is stored a few times a second, while the job awaits something. */
  report(progress: JobProgress): void;
}

/** A kind of long work. After a restart `run` begins again, so it must be safe to repeat. Input and result are JSON. */
export interface JobKind<Input = unknown, Result = unknown> {
  name: string;
  queue: (typeof JOB_QUEUES)[number];
  input: z.ZodType<Input>;
  run(input: Input, context: JobContext): Promise<Result>;
}

export function defineJob<Input, Result>(kind: JobKind<Input, Result>): JobKind<Input, Result> {
  return kind;
}

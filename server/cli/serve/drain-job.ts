import type { Database } from "@/db/client";
import { ring, watch } from "@/db/job-bell";
import { type Consumer, ensureQueue, finishJob, jobQueue, queueJob, retryJob } from "@/db/job-queue";
import { isOutage } from "@/db/outage";
import { hasUnlistedErasures, syncErasures } from "@/server/auth/erasure/receipts";
import { reasonOf } from "@/server/cli/output";
import { drainLogs, hasLogsToDrain } from "@/server/observability/drain/drain";
import type { Sink } from "@/server/observability/drain/sink";
import { sha256 } from "@/server/platform/hash";
import { log } from "@/server/platform/log";

/** Every drain job has this id, so its queue never holds two, and one worker at a time copies. */
const THE_JOB = "00000000-0000-0000-0000-000000000000";
/** It is tried every five seconds for as long as an outage lasts. */
const RETRIES = { retryDelay: 5, retryLimit: 2 ** 31 - 1 };
/** A backlog gives way after this long, so that it keeps no erasure from being listed. */
const ROUND_MS = 30_000;

/** The database's own outage is no problem of the drain's, and only interrupts the job. */
function problemOf(error: unknown): string {
  if (isOutage(error)) throw error;
  return reasonOf(error);
}

/** Brings one drain up to date, on whichever worker is set to that drain. */
export class DrainJob implements Consumer {
  readonly queue: string;
  readonly atOnce = 1;
  private hasAsked = false;
  private hasReadErasures = false;
  private reported = "";

  constructor(
    private readonly db: Database,
    private readonly sink: Sink,
  ) {
    this.queue = `drain-${sha256(sink.address).slice(0, 16)}`;
  }

  /** Queues the job if there is something to copy, and at a start, when the drain may list erasures to carry out. */
  async queueIfDue(): Promise<void> {
    if (!this.hasAsked) await ensureQueue(this.db, this.queue);
    // What keeps it from telling is for the job to report.
    else if (!(await this.isDue().catch(() => true))) return;
    await queueJob(this.db, this.queue, {}, { id: THE_JOB, ...RETRIES });
    this.hasAsked = true;
  }

  /** Until the job has ended or failed. */
  async untilTried(signal: AbortSignal): Promise<void> {
    await watch(this.db, { topic: this.queue, signal }, async () => {
      const [job] = await jobQueue(this.db).findJobs(this.queue, { id: THE_JOB });
      return !job || job.state === "retry";
    });
  }

  run: Consumer["run"] = async (claim, signal) => {
    let problems: string;
    do problems = await this.round(signal);
    while (!problems && !signal.aborted && (await this.isDue()));
    if (signal.aborted) return;

    if (problems !== this.reported)
      log("warn", problems ? "The drain is behind, and will try again" : "The drain works again", { problems });
    this.reported = problems;
    await (problems ? retryJob(this.db, claim) : finishJob(this.db, claim, (tx) => ring(tx, this.queue)));
  };

  private async isDue(): Promise<boolean> {
    return (await hasLogsToDrain(this.db, this.sink)) || hasUnlistedErasures(this.db, this.sink);
  }

  /** Returns what went wrong. */
  private async round(signal: AbortSignal): Promise<string> {
    const { db, sink } = this;
    const problems: string[] = [];
    try {
      if (!this.hasReadErasures || (await hasUnlistedErasures(db, sink))) await syncErasures(db, sink);
      this.hasReadErasures = true;
    } catch (error) {
      problems.push(problemOf(error));
    }
    const until = Date.now() + ROUND_MS;
    const goOn = (): boolean => Date.now() < until && !signal.aborted;
    problems.push(...(await drainLogs(db, sink, goOn).catch((error: unknown) => [problemOf(error)])));
    return [...new Set(problems)].join(" ");
  }
}

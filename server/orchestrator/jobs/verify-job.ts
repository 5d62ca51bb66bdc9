import { z } from "zod";
import type { Database } from "@/db/client";
import { jobs } from "@/db/schema/jobs";
import type { LogReport } from "@/server/observability/audit/report";
import { verifyStored } from "@/server/orchestrator/verify-stored";
import { required } from "@/server/platform/errors";
import { defineJob } from "./kind";

/** So that a result holds nothing that a clearance guards. */
function withoutValues({ finding, ...report }: LogReport): LogReport {
  return { ...report, finding: finding && { where: finding.where, problem: finding.problem } };
}

/** Verifies one log. */
export const verifyJob = defineJob({
  name: "verify",
  queue: "long",
  input: z.object({ log: z.string() }),
  async run({ log }, { db, signal, report }): Promise<LogReport> {
    function onProgress(done: number, total: number): void {
      signal.throwIfAborted();
      report({ done, total });
    }
    return withoutValues(required((await verifyStored(db, { log, onProgress }))[0], "report"));
  },
});

/** Stores checks that the host ran itself as jobs that are done, which is where the console and the alerts look. */
export async function recordChecks(db: Database, reports: readonly LogReport[]): Promise<void> {
  const { name: kind, queue } = verifyJob;
  const done = { kind, queue, startedBy: "host", clearance: "public", state: "done", endedAt: new Date() } as const;
  for (const report of reports)
    await db
      .insert(jobs)
      .values({ ...done, subject: report.log, input: { log: report.log }, result: withoutValues(report) });
}

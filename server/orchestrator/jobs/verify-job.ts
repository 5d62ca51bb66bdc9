import { z } from "zod";
import type { LogReport } from "@/server/observability/audit/report";
import { verifyStored } from "@/server/orchestrator/verify-stored";
import { required } from "@/server/platform/errors";
import { defineJob } from "./kind";

/** Verifies one log. Its result holds nothing that a clearance guards. */
export const verifyJob = defineJob({
  name: "verify",
  queue: "long",
  input: z.object({ log: z.string() }),
  async run({ log }, { db, signal, report }): Promise<LogReport> {
    function onProgress(done: number, total: number): void {
      signal.throwIfAborted();
      report({ done, total });
    }
    const { finding, ...result } = required((await verifyStored(db, { log, onProgress }))[0], "report");
    return { ...result, finding: finding && { where: finding.where, problem: finding.problem } };
  },
});

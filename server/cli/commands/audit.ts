import type { Command } from "commander";
import { markCheckFailed, type OutputOptions, printResult, withDatabase } from "@/server/cli/output";
import { progressBar } from "@/server/cli/progress";
import type { LogReport } from "@/server/observability/audit/report";

interface VerifyOptions extends OutputOptions {
  desk?: string;
}

export function register(program: Command): void {
  const audit = program.command("audit").description("check and export the audit logs");
  audit
    .command("verify")
    .description("check the stored logs, the events that they seal and the state that follows from them")
    .option("--desk <id>", "only this desk's log")
    .action(verify);
}

const count = (number: number): string => number.toLocaleString("en-US");

function describe({ state, entries, events, signed, finding }: LogReport): string {
  if (finding) return `FAILED      at ${finding.where}. ${finding.problem}`;
  const read = `${count(entries)} entries${events > 0 ? ` and ${count(events)} events` : ""}`;
  if (state === "unanchored") return `unanchored  ${read} agree, but no checkpoint covers them yet.`;
  return `verified    ${read}${signed < entries ? `; the last ${count(entries - signed)} are not signed yet` : ""}.`;
}

async function verifyDatabase(log: string | undefined): Promise<LogReport[]> {
  const { verifyStored } = await import("@/server/orchestrator/verify-stored");
  const bar = progressBar();
  return withDatabase((db) => verifyStored(db, { log, onProgress: bar.update })).finally(bar.finish);
}

async function verify(options: VerifyOptions): Promise<void> {
  const logs = await verifyDatabase(options.desk);
  const ok = logs.every(({ finding }) => !finding);
  const width = Math.max(0, ...logs.map(({ log }) => log.length));
  const lines = logs.map((report) => `${report.log.padEnd(width)}  ${describe(report)}`);
  printResult(options, { ok, logs }, lines.join("\n") || "Nothing has been recorded yet.");
  if (!ok) markCheckFailed();
}

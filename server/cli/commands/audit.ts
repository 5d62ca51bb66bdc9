import { type Command, Option } from "commander";
import {
  markCheckFailed,
  type OutputOptions,
  printMessage,
  printResult,
  reasonOf,
  withDatabase,
} from "@/server/cli/output";
import { type ProgressBar, progressBar } from "@/server/cli/progress";
import type { LogReport } from "@/server/observability/audit/report";
import { CountersignError } from "@/server/platform/errors";
import { formatCount, formatNumber } from "@/server/platform/figures";

interface VerifyOptions extends OutputOptions {
  desk?: string;
  dir?: string;
  key?: string;
}

export function register(program: Command): void {
  const audit = program.command("audit").description("check, export and drain the audit logs");
  audit
    .command("verify")
    .description("check the stored logs, their events and the state that follows from them; or an export")
    .addOption(new Option("--desk <id>", "only this desk's log, or _install").conflicts(["dir", "key"]))
    .option("--dir <dir>", "an export, or a log's folder in a drain, to check with no database")
    .option("--key <file>", "the verifier key for --dir")
    .action(verify);
  audit
    .command("export")
    .description("write a log's entries, a signed checkpoint and its verifier key")
    .requiredOption("--desk <id>", "a desk, or _install for people, keys and global policy")
    .requiredOption("--out <dir>", "the folder to write")
    .action(write);
  audit.command("key").description("print the verifier key, for an examiner to keep").action(printKey);
  audit
    .command("drain")
    .description("sign the logs and bring the drain up to date, after carrying out the erasures that it lists")
    .action(drain);
}

function describe({ state, entries, events, signed, finding }: LogReport): string {
  if (finding) return [`FAILED      at ${finding.where}.`, finding.problem, finding.values ?? []].flat().join(" ");
  const read = formatCount(entries, "entry", "entries") + (events > 0 ? ` and ${formatCount(events, "event")}` : "");
  if (state === "unanchored") return `unanchored  ${read} with no fault, but no checkpoint has been signed.`;
  return `verified    ${read}${signed < entries ? `; no checkpoint covers the last ${formatNumber(entries - signed)} yet` : ""}.`;
}

export function describeLogs(logs: readonly LogReport[]): string[] {
  const width = Math.max(0, ...logs.map(({ log }) => log.length));
  return logs.map((report) => `${report.log.padEnd(width)}  ${describe(report)}`);
}

async function check({ desk, dir, key }: VerifyOptions, onProgress: ProgressBar["update"]): Promise<LogReport[]> {
  if (dir === undefined && key === undefined) {
    const { verifyStored } = await import("@/server/orchestrator/verify-stored");
    const { recordChecks } = await import("@/server/orchestrator/jobs/verify-job");
    return withDatabase(async (db) => {
      const reports = await verifyStored(db, { log: desk, onProgress });
      // An examiner may have a replica, or a role that only reads.
      await recordChecks(db, reports).catch((error) => printMessage(`The result was not stored: ${reasonOf(error)}.`));
      return reports;
    });
  }
  if (dir === undefined || key === undefined) {
    throw new CountersignError("invalid", "Give --dir and --key together. The key must come from a source you trust.");
  }
  const { readVerifierKey } = await import("@/server/observability/exports/formats");
  const { verifyFolder } = await import("@/server/observability/exports/verify-folder");
  return [await verifyFolder(dir, readVerifierKey(key), onProgress)];
}

async function verify(options: VerifyOptions): Promise<void> {
  const bar = progressBar();
  const logs = await check(options, bar.update).finally(bar.finish);
  const ok = logs.every(({ finding }) => !finding);
  printResult(options, { ok, logs }, describeLogs(logs).join("\n") || "Nothing has been recorded yet.");
  if (!ok) markCheckFailed();
}

async function write({ desk, out, ...options }: OutputOptions & { desk: string; out: string }): Promise<void> {
  const { HOST } = await import("@/server/auth/people");
  const { exportAuditTo } = await import("@/server/observability/exports/audit-export");
  const entries = await withDatabase((db) => exportAuditTo(db, desk, HOST, out));
  const text = `Wrote ${formatCount(entries, "entry", "entries")} of ${desk} to ${out}, with a signed checkpoint.`;
  printResult(options, { desk, dir: out, entries }, text);
}

async function printKey(options: OutputOptions): Promise<void> {
  const { Notary } = await import("@/server/observability/audit/notary");
  const { vkey } = (await withDatabase(Notary.of)).key;
  printResult(options, { vkey }, vkey);
}

async function drain(options: OutputOptions): Promise<void> {
  const { enforceErasures } = await import("@/server/auth/erasure/erase");
  const { syncErasures } = await import("@/server/auth/erasure/receipts");
  const { whileAnchoring } = await import("@/server/observability/audit/keep-anchored");
  const { auditStatus } = await import("@/server/observability/audit/status");
  const { configuredSink, drainLogs } = await import("@/server/observability/drain/drain");
  const sink = configuredSink();
  if (!sink) throw new CountersignError("invalid", "Set COUNTERSIGN_DRAIN to a folder, or to s3://bucket/prefix.");

  await withDatabase(async (db) => {
    await enforceErasures(db);
    await whileAnchoring(db, () => syncErasures(db, sink));
    const problems = await drainLogs(db, sink);
    const logs = (await auditStatus(db)).logs.map(({ name, size, drain }) => ({
      log: name,
      entries: size,
      behind: drain?.behind ?? 0,
    }));
    const lines = logs.map(
      ({ log, entries, behind }) =>
        `${log}: ${formatNumber(entries - behind)} of ${formatCount(entries, "entry", "entries")} copied.`,
    );
    printResult(options, { drain: sink.address, logs, problems }, [...lines, ...problems].join("\n"));
    if (problems.length > 0) markCheckFailed();
  });
}

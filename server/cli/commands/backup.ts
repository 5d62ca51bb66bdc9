import type { Command } from "commander";
import type { Database } from "@/db/client";
import type { Restored, RestoreOptions } from "@/server/backup/restore";
import { markCheckFailed, type OutputOptions, printMessage, printResult } from "@/server/cli/output";
import { progressBar } from "@/server/cli/progress";
import { stopOnSignals } from "@/server/cli/stop-signal";
import { CountersignError } from "@/server/platform/errors";
import { formatCount, formatList, formatNumber } from "@/server/platform/figures";
import { describeLogs } from "./audit";

export function register(program: Command): void {
  program
    .command("backup")
    .description("write the database, the keys and the home's own files to one file, while desks go on")
    .requiredOption("--out <file>", "the zip file to write; it holds the keys, so guard it")
    .option("--replace", "write over that file, once the new one is whole")
    .action(backup);
  program
    .command("restore")
    .description("load a backup into an empty database, verify it, and halt every desk")
    .argument("<file>", "a backup")
    .option("--receipt <file>", "the receipt of an erasure made since; can repeat", (file, files: string[] = []) => [
      ...files,
      file,
    ])
    .option("--erasures-checked", "go on with no drain or key store: nobody else was erased since")
    .option("--allow-broken", "go on although an audit log in it fails its check")
    .action(restoreFrom);
}

/** Ctrl-C breaks the connection, so that the work fails and tidies up after itself. */
async function untilStopped<T>(work: (db: Database) => Promise<T>): Promise<T> {
  const { withBareDatabase } = await import("@/db/connect");
  const { signal } = stopOnSignals();
  return withBareDatabase(work, signal).catch((error: unknown) => {
    throw signal.aborted ? new CountersignError("unavailable", "Stopped before the end.") : error;
  });
}

async function backup(options: OutputOptions & { out: string; replace?: true }): Promise<void> {
  const { assertHasDatabase, assertWritable, backUp } = await import("@/server/backup/back-up");
  assertWritable(options.out, options.replace ?? false);
  assertHasDatabase();
  const made = await untilStopped((db) => backUp(db, options.out));
  if (made.leftOut.length > 0) printMessage(`Left out, as links or stray files: ${formatList(made.leftOut)}.`);
  const size = `${formatNumber(made.bytes / 1e6, { digits: 1 })} MB`;
  printResult(options, made, `Wrote ${made.file} (${size}). It holds the keys, so guard it as you do the home.`);
}

function linesOf({ madeAt, logs, ahead, halted, erased, withdrawn, revoked, kept }: Restored): string[] {
  const ifAny = (items: readonly string[], line: string): string[] => (items.length > 0 ? [line] : []);
  return [
    `Restored the backup of ${madeAt}.`,
    ...describeLogs(logs),
    ...ahead.map(
      ({ log, signed, restored }) =>
        `${log} had been signed to ${formatNumber(signed)} entries, and has ${formatNumber(restored)} now. That checkpoint is kept.`,
    ),
    ...ifAny(erased, `Carried out ${formatCount(erased.length, "later erasure")} again.`),
    "Everyone is signed out, and every invitation and reset link is void.",
    ...(withdrawn ?? ["Roles and passwords are as they were then. Take away again whatever was taken since."]),
    ...ifAny(revoked, `Revoked the tokens of ${formatList(revoked)}. Register those that should have one again.`),
    ...ifAny(kept, `Kept the home's own ${formatList(kept)}.`),
    `Trading is halted${halted.length > 0 ? ` on ${formatList(halted)}` : ""}. Check positions against your broker, then resume it in the console.`,
  ];
}

async function restoreFrom(file: string, options: OutputOptions & RestoreOptions): Promise<void> {
  const { openArchive } = await import("@/server/backup/archive");
  const { restore } = await import("@/server/backup/restore");
  const archive = await openArchive(file);
  const bar = progressBar();
  const restored = await untilStopped((db) => restore(db, archive, { ...options, onProgress: bar.update })).finally(
    () => {
      bar.finish();
      archive.close();
    },
  );
  printResult(options, restored, linesOf(restored).join("\n"));
  if (restored.logs.some(({ finding }) => finding)) markCheckFailed();
}

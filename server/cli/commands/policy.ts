import type { Command } from "commander";
import { wholeNumberBetween } from "@/server/cli/option-values";
import { markCheckFailed, type OutputOptions, printMessage, printResult, withDatabase } from "@/server/cli/output";
import type { PolicyReport } from "@/server/governance/policy/report";
import { formatCount } from "@/server/platform/figures";

function describe({ file, rules, settings, tests }: PolicyReport): string {
  const rows = [
    ...rules.map(({ id, reading }) => ({ name: id, text: reading })),
    ...Object.entries(settings).map(([name, value]) => ({
      name,
      text: `Set to ${[value].flat().join(", ") || "nobody in particular"}.`,
    })),
  ];
  const width = Math.max(...rows.map(({ name }) => name.length));
  const failed = tests.filter(({ passed }) => !passed);
  const outcome = `${tests.length - failed.length} of ${formatCount(tests.length, "test")} passed`;
  return [
    rows.map(({ name, text }) => `${name.padEnd(width)}  ${text}`).join("\n"),
    failed.map(({ name, message }) => `FAILED  ${name}\n        ${message}`).join("\n"),
    `${file}: ${formatCount(rules.length, "valid rule")}, ${tests.length > 0 ? outcome : "no tests"}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function register(program: Command): void {
  const policy = program.command("policy").description("work with policy files");
  policy
    .command("check")
    .description("check a policy file, read its rules in plain English and run its tests")
    .argument("<file>", "a YAML policy file")
    .action(async (file: string, options: OutputOptions) => {
      const { readPolicyFile } = await import("@/server/governance/policy/files");
      const { reportOn } = await import("@/server/governance/policy/report");
      const report = reportOn(readPolicyFile(file));
      for (const warning of report.warnings) printMessage(`warning: ${warning}`);
      printResult(options, report, describe(report));
      if (!report.ok) markCheckFailed();
    });

  policy
    .command("export")
    .description("write the published policy to a folder, with its comments")
    .requiredOption("--out <dir>", "the folder to write to")
    .option("--number <n>", "an earlier version", wholeNumberBetween(1, 2 ** 31 - 1))
    .action(async (options: OutputOptions & { out: string; number?: number }) => {
      const { exportFolder } = await import("@/server/api/policies/folder");
      const { strays, ...written } = await withDatabase((db) => exportFolder(db, options.out, options.number));
      for (const stray of strays) printMessage(`warning: ${stray} is no part of this version. An import would add it.`);
      printResult(
        options,
        written,
        `Wrote the ${formatCount(written.files.length, "file")} of v${written.version} to ${options.out}.`,
      );
    });

  policy
    .command("import")
    .description("send a folder of policy files for review, in place of the published ones")
    .argument("<dir>", "a folder with every file of the policy")
    .option("--reason <text>", "why the rules should change", "Imported from the command line.")
    .action(async (folder: string, options: OutputOptions & { reason: string }) => {
      const { importFolder } = await import("@/server/api/policies/folder");
      const { base, draft } = await withDatabase((db) => importFolder(db, folder, options.reason));
      const waits = `Draft ${draft} waits for review at /policies?draft=${draft}&tab=review.`;
      printResult(
        options,
        { base, draft },
        draft === null ? `These are the rules of v${base}, which is in force.` : waits,
      );
    });
}

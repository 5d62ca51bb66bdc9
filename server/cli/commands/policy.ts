import type { Command } from "commander";
import { markCheckFailed, type OutputOptions, printMessage, printResult } from "@/server/cli/output";
import type { PolicyReport } from "@/server/governance/policy/report";

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function describe({ file, rules, settings, tests }: PolicyReport): string {
  const rows = [
    ...rules.map(({ id, reading }) => ({ name: id, text: reading })),
    ...Object.entries(settings).map(([name, value]) => ({ name, text: `Set to ${value}.` })),
  ];
  const width = Math.max(...rows.map(({ name }) => name.length));
  const failed = tests.filter(({ passed }) => !passed);
  const outcome = `${tests.length - failed.length} of ${counted(tests.length, "test")} passed`;
  return [
    rows.map(({ name, text }) => `${name.padEnd(width)}  ${text}`).join("\n"),
    failed.map(({ name, message }) => `FAILED  ${name}\n        ${message}`).join("\n"),
    `${file}: ${counted(rules.length, "valid rule")}, ${tests.length > 0 ? outcome : "no tests"}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function register(program: Command): void {
  program
    .command("policy")
    .description("work with policy files")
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
}

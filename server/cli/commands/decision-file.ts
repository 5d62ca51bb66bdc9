import { writeFileSync } from "node:fs";
import type { Command } from "commander";
import { markCheckFailed, type OutputOptions, printResult, withDatabase } from "@/server/cli/output";
import type { DecisionCheck } from "@/server/observability/exports/decision-file";
import { CountersignError, messageOf } from "@/server/platform/errors";

export function registerDecisionFiles(decision: Command): void {
  decision
    .command("export")
    .description("write a decision's history, policy, proofs and checkpoint to one file")
    .argument("<id>", "the id of a decision, or of any of its events")
    .requiredOption("--out <file>", "the JSON file to write")
    .action(write);
  decision
    .command("verify")
    .description("check, with no database, that a decision file is intact and that its verdict follows")
    .argument("<file>", "a decision file")
    .requiredOption("--key <file>", "the verifier key, as audit key prints it")
    .action(verify);
}

async function write(id: string, options: OutputOptions & { out: string }): Promise<void> {
  const { HOST } = await import("@/server/auth/people");
  const { exportDecision } = await import("@/server/observability/exports/export-decision");
  const file = await withDatabase((db) => exportDecision(db, id, { id: HOST, clearance: "restricted" }));
  try {
    writeFileSync(options.out, `${JSON.stringify(file, null, 2)}\n`);
  } catch (error) {
    throw new CountersignError("invalid", `Cannot write ${options.out} (${messageOf(error)}).`);
  }
  const { decision, events } = file;
  const text = `Wrote ${decision}, with ${events.length} events, to ${options.out}.`;
  printResult(options, { decision, file: options.out, events: events.length }, text);
}

function describe(check: DecisionCheck): string {
  if (!check.ok) {
    const verdict = check.intact ? "The file is intact, but its verdict does not follow" : "The file is not intact";
    return `FAILED at ${check.finding.where}. ${check.finding.problem}\n${verdict}.`;
  }
  return [
    `${check.decision} is intact: the signed log seals all its ${check.events} events.`,
    `Worked out again, and matching: ${check.steps.join(", ").toLowerCase() || "nothing, as it has no such step"}.`,
    `Verdict: ${check.verdict ?? "none, as no order was filed"}. Result: ${check.result ?? "still open"}.`,
  ].join("\n");
}

async function verify(file: string, options: OutputOptions & { key: string }): Promise<void> {
  const { checkDecisionFile } = await import("@/server/observability/exports/decision-file");
  const { DECISION_FILE, parseAs, readText, readVerifierKey } = await import("@/server/observability/exports/formats");
  const check = checkDecisionFile(parseAs(DECISION_FILE, readText(file), file), readVerifierKey(options.key));
  printResult(options, check, describe(check));
  if (!check.ok) markCheckFailed();
}

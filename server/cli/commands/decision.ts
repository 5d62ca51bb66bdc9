import type { Command } from "commander";
import { type OutputOptions, printResult, withDatabase } from "@/server/cli/output";
import { registerDecisionFiles } from "./decision-file";

export function register(program: Command): void {
  const decision = program.command("decision").description("explain, export and check one decision");
  decision
    .command("show")
    .description("print a decision's whole causal history")
    .argument("<id>", "the id of a decision, or of any of its events, such as an order or a fill")
    .action(show);
  registerDecisionFiles(decision);
}

async function show(id: string, options: OutputOptions): Promise<void> {
  const { namesOrErased } = await import("@/server/auth/people");
  const { decisionJson, decisionText } = await import("@/server/cli/decision-report");
  const { graphOf } = await import("@/server/observability/graph/decision-graph");
  const { decisionHistory } = await import("@/server/observability/graph/history");
  await withDatabase(async (db) => {
    const history = await decisionHistory(db, id);
    // Whoever runs commands on the host can read the database, so nothing is withheld.
    const graph = await graphOf(history, { clearance: "restricted", namesOf: (ids) => namesOrErased(db, ids) });
    printResult(options, decisionJson(history, graph), decisionText(graph));
  });
}

import type { Command } from "commander";
import { type OutputOptions, printResult, withDatabase } from "@/server/cli/output";
import { CountersignError } from "@/server/platform/errors";
import { registerDecisionFiles } from "./decision-file";

export function register(program: Command): void {
  const decision = program.command("decision").description("explain, export and check one decision");
  decision
    .command("show")
    .description("print a decision's whole causal history")
    .argument("<id>", "the id of a decision, or of any of its events, such as an order or a fill")
    .action(show);
  decision
    .command("trace")
    .description("send a decision to the collector at COUNTERSIGN_OTLP_ENDPOINT, as one trace")
    .argument("<id>", "the id of a decision, or of any of its events")
    .action(trace);
  registerDecisionFiles(decision);
}

async function trace(id: string, options: OutputOptions): Promise<void> {
  const { exportTraces } = await import("@/server/observability/otlp/export");
  const { configuredCollector } = await import("@/server/observability/otlp/settings");
  const collector = configuredCollector();
  if (!collector) throw new CountersignError("invalid", "Set COUNTERSIGN_OTLP_ENDPOINT to the collector's address.");
  const spans = await withDatabase((db) => exportTraces(db, collector, [id]));
  const traceId = spans[0]?.traceId;
  printResult(options, { traceId, spans: spans.length }, `Sent ${spans.length} spans as the trace ${traceId}.`);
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

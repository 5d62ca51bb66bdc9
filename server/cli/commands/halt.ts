import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import type { Database } from "@/db/client";
import { type OutputOptions, printResult, withDatabase } from "@/server/cli/output";
import { describeScope } from "@/server/governance/controls/scope";
import type { HaltReport } from "@/server/orchestrator/halt-report";

/** The halt is in force before this wait begins. It only lets running desks say what they cancelled. */
const REPORT_WAIT_MS = 2_000;

interface HaltOptions extends OutputOptions {
  desk?: string;
  agent?: string;
  symbol?: string;
  reduceOnly?: boolean;
  reason?: string;
}

export function register(program: Command): void {
  program
    .command("halt")
    .description("stop trading on every desk, or on the part named; people resume it in the console")
    .option("--desk <id>", "only this desk")
    .option("--agent <id>", "only this agent's orders")
    .option("--symbol <symbol>", "only this instrument")
    .option("--reduce-only", "stop buying, and let sales go on")
    .option("--reason <text>", "why, for the people who will resume it")
    .action(halt);
}

async function settledReport(db: Database, control: string): Promise<HaltReport> {
  const { haltReport } = await import("@/server/orchestrator/halt-report");
  for (const deadline = Date.now() + REPORT_WAIT_MS; ; await sleep(25)) {
    const report = await haltReport(db, control, "restricted");
    const isBusy =
      report.pending.some(({ running }) => running) || report.orders.some(({ end }) => end === "cancelling");
    if (!isBusy || Date.now() >= deadline) return report;
  }
}

function linesOf({ orders, pending }: Omit<HaltReport, "withheld">): string[] {
  return [
    ...orders.map(
      ({ id, side, quantity, symbol, end, filled }) =>
        `  ${end.padEnd(10)}  ${id}  ${side} ${quantity} ${symbol}${filled === "0" ? "" : `, of which ${filled} filled first`}`,
    ),
    ...pending.map(
      ({ desk, running }) =>
        `  ${desk} is ${running ? "busy" : "not running"}. It will cancel its orders before it does anything else.`,
    ),
  ];
}

async function halt(options: HaltOptions): Promise<void> {
  const { impose } = await import("@/server/orchestrator/halts");
  const { HOST } = await import("@/server/auth/people");
  const { desk, agent, symbol, reason } = options;
  const mode = options.reduceOnly ? "reduce-only" : "halt";
  await withDatabase(async (db) => {
    const imposed = await impose(db, { mode, desk, agent, symbol, reason, by: HOST });
    const { orders, pending } = await settledReport(db, imposed.id);
    const headline = `${describeScope(imposed)}${imposed.wasInForce ? ", as it was already" : ""}. Resume it in the console.`;
    printResult(options, { ...imposed, orders, pending }, [headline, ...linesOf({ orders, pending })].join("\n"));
  });
}

import type { Command } from "commander";
import { type OutputOptions, printResult, withDatabase } from "@/server/cli/output";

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

async function halt(options: HaltOptions): Promise<void> {
  const { impose } = await import("@/server/orchestrator/halts");
  const { HOST } = await import("@/server/auth/people");
  const { desk, agent, symbol, reason } = options;
  const mode = options.reduceOnly ? "reduce-only" : "halt";
  const imposed = await withDatabase((db) => impose(db, { mode, desk, agent, symbol, reason, by: HOST }));
  printResult(options, imposed, "Halted.");
}

import type { Command } from "commander";
import { type OutputOptions, printMessage, printResult, withDatabase } from "@/server/cli/output";

export function register(program: Command): void {
  program.command("status").description("list the desks and their state").action(status);
}

async function status(options: OutputOptions): Promise<void> {
  const { listDesks, statusOf } = await import("@/server/orchestrator/registry");
  const { currentTrouble } = await import("@/server/orchestrator/operations/trouble");
  const { desks, trouble } = await withDatabase(async (db) => ({
    trouble: await currentTrouble(db),
    desks: await Promise.all(
      (await listDesks(db)).map(async (desk) => ({
        id: desk.name,
        state: await statusOf(db, desk),
        kind: desk.kind,
        date: desk.summary?.date || null,
        nav: desk.summary?.nav ?? null,
      })),
    ),
  }));
  const width = Math.max(0, ...desks.map(({ id }) => id.length));
  const lines = desks.map(({ id, state, kind, date, nav }) =>
    [id.padEnd(width), state.padEnd(11), kind.padEnd(8), date ? `${date}  NAV ${nav}` : "not started"].join("  "),
  );
  printResult(
    options,
    { desks, trouble: trouble?.kind },
    lines.join("\n") || "There are no desks yet. Start the console with serve, or run a backtest.",
  );
  const isIdle = trouble?.kind === "no-worker" && !desks.some(({ kind }) => kind === "paper");
  if (trouble && !isIdle) printMessage(trouble.message);
}

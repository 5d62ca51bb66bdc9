import type { Command } from "commander";
import { type OutputOptions, printResult } from "@/server/cli/output";

export function register(program: Command): void {
  program
    .command("stop")
    .description("stop this home's servers and workers, and the local database")
    .action(async (options: OutputOptions) => {
      const { settings } = await import("@/server/platform/settings");
      const { stopHome } = await import("@/server/cli/serve/stop-home");
      const stopped = await stopHome(settings().home);
      const names = [stopped.server && "the server", stopped.database && "the local database"].filter(Boolean);
      printResult(options, { stopped }, names.length ? `Stopped ${names.join(" and ")}.` : "Nothing was running.");
    });
}

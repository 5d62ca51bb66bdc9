import type { Command } from "commander";
import { type OutputOptions, printResult } from "@/server/cli/output";

export function register(program: Command): void {
  program
    .command("stop")
    .description("stop the server and the local database")
    .action(async (options: OutputOptions) => {
      const { settings } = await import("@/server/platform/settings");
      const { stopCluster } = await import("@/db/local/cluster");
      const database = await stopCluster(settings().home);
      printResult(options, { database }, database ? "Stopped the local database." : "Nothing was running.");
    });
}

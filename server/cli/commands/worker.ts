import type { Command } from "commander";
import { type OutputOptions, printError, printResult } from "@/server/cli/output";

export function register(program: Command): void {
  program
    .command("worker")
    .description("run desks and jobs from the shared database, with no console")
    .action(async (options: OutputOptions) => {
      const { runProcess } = await import("@/server/cli/serve/run-process");
      const { PROCESS_NAME: worker } = await import("@/server/platform/process-name");
      const onReady = (): void => printResult(options, { worker }, `The worker ${worker} is running.`);
      await runProcess({ role: "worker", open: async () => {}, onReady }).catch(printError);
      // A team's agents may leave timers behind that would keep the process alive.
      process.exit();
    });
}

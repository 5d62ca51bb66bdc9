import type { Command } from "commander";
import { type OutputOptions, printError, printResult } from "@/server/cli/output";
import type { Addresses } from "@/server/cli/serve/serve";

export function register(program: Command): void {
  program
    .command("serve")
    .description("run the console, and a worker for the desks and jobs")
    .option("--port <number>", "the console's port, or 0 for any free one (default: PORT, else 3000)")
    .option("--no-worker", "leave the desks and jobs to `countersign worker` processes")
    .action(async (options: OutputOptions & { port?: string; worker: boolean }) => {
      if (options.port !== undefined) process.env.PORT = options.port;
      const { serve } = await import("@/server/cli/serve/serve");
      await serve(options.worker, (addresses) => printResult(options, addresses, describe(addresses))).catch(
        printError,
      );
      // Next.js leaves timers behind that would keep the process alive.
      process.exit();
    });
}

function describe({ url, firstRunUrl }: Addresses): string {
  const running = `Countersign is running at ${url}`;
  return firstRunUrl ? `${running}\nCreate the first account with this one-time link: ${firstRunUrl}` : running;
}

import { CountersignError } from "@/server/platform/errors";
import { printError } from "./output";

/** Longer than the desks get. It ends a wait for a database that neither answers nor refuses. */
const EXIT_WITHIN_MS = 40_000;

function giveUp(): never {
  printError(
    new CountersignError("unavailable", "Stopping took too long, and was cut off. Nothing committed is lost."),
  );
  process.exit();
}

/** Aborts on Ctrl-C, SIGTERM or a closed terminal, which then no longer end the process at once. */
export function stopOnSignals(): AbortController {
  const stopping = new AbortController();
  // Not `once`: npm passes on a Ctrl-C that the terminal has already delivered.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
  stopping.signal.addEventListener("abort", () => setTimeout(giveUp, EXIT_WITHIN_MS).unref());
  return stopping;
}

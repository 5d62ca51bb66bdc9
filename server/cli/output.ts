import type { Database } from "@/db/client";
import { OUTAGES, outageOf } from "@/db/outage";
import { isCountersignError, messageOf } from "@/server/platform/errors";

const CHECK_FAILED = 1;
export const BAD_INPUT = 2;

/** main.ts gives every command `--json`. */
export interface OutputOptions {
  json?: boolean;
}

/** Prints a command's result, the only thing that goes to standard output: `data` with `--json`, else `text`. */
export function printResult(options: OutputOptions, data: object, text: string): void {
  process.stdout.write(`${options.json ? JSON.stringify(data) : text}\n`);
}

/** Prints progress or a remark on standard error. */
export function printMessage(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Makes the command exit with 1 once it has printed its result. */
export function markCheckFailed(): void {
  process.exitCode = CHECK_FAILED;
}

/** Prints an error as one line, and sets the exit status: 2 when the input was at fault, else 1. */
export function printError(error: unknown): void {
  printMessage(`error: ${reasonOf(error)}`);
  if (process.env.COUNTERSIGN_DEBUG) console.error(error);
  process.exitCode = isCountersignError(error) && error.code !== "unavailable" ? BAD_INPUT : CHECK_FAILED;
}

export function reasonOf(error: unknown): string {
  if (isCountersignError(error)) return error.message;
  // Drizzle's own message is the whole query with its parameters. The reason is in the cause.
  const reason = error instanceof Error && error.cause ? error.cause : error;
  const words = messageOf(reason).replace(/\n.*/s, "");
  const outage = outageOf(error);
  return outage ? `This failed, as ${OUTAGES[outage]} (${words}).` : words;
}

/** Opens the database for the length of `work`. */
export async function withDatabase<T>(work: (db: Database) => Promise<T>): Promise<T> {
  const { closeDatabase, openDatabase } = await import("@/db/connect");
  const { checkKeys } = await import("@/server/observability/keys/secrets");
  const db = await openDatabase();
  try {
    await checkKeys(db);
    return await work(db);
  } finally {
    await closeDatabase(db);
  }
}

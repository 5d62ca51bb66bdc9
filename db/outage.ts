import type { PostgresError } from "postgres";

/** Each stops all trading, and passes once its cause is mended. Anyone may read these words. */
export const OUTAGES = {
  "database-away": "the database is away",
  "disk-full": "the disk is full",
  "database-read-only": "the database takes no writes",
  "database-exhausted": "the database is out of connections or memory",
} as const;

export type Outage = keyof typeof OUTAGES;

/** Postgres's codes, then those of the driver and the socket. The first match counts. */
const CODES: [RegExp, Outage][] = [
  [/^53100$/, "disk-full"],
  [/^53...$/, "database-exhausted"],
  [/^25006$/, "database-read-only"],
  [/^(08...|57P0[123]|58030)$/, "database-away"],
  [/^(CONNECTION_\w+|CONNECT_TIMEOUT|ERR_STREAM_PREMATURE_CLOSE)$/, "database-away"],
  [/^(ECONN\w+|EPIPE|ETIMEDOUT|E\w+UNREACH|ENOTFOUND|EAI_AGAIN)$/, "database-away"],
];

export function outageOf(error: unknown): Outage | undefined {
  // `fetch` throws a TypeError, whose cause has the same codes but is about another server.
  if (!(error instanceof Error) || error instanceof TypeError) return undefined;
  const { code, syscall, severity, routine } = error as NodeJS.ErrnoException & Partial<PostgresError>;
  // A stopped Postgres leaves no socket file.
  if (code === "ENOENT" && syscall === "connect") return "database-away";
  // The first thing that a restarted Postgres writes for a new session. It has no code for that failure.
  if (routine === "write_item") return "disk-full";
  const known = CODES.find(([pattern]) => pattern.test(String(code)))?.[1];
  // Whatever else ends a session, or Postgres itself, is no fault of the query.
  return known ?? (severity === "FATAL" || severity === "PANIC" ? "database-away" : outageOf(error.cause));
}

/** Whether trying again later may work. */
export function isOutage(error: unknown): boolean {
  return outageOf(error) !== undefined;
}

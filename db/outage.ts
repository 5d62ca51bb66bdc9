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
  [/^(08...|57P0[1235]|25P03)$/, "database-away"],
  [/^(CONNECTION_\w+|CONNECT_TIMEOUT|ERR_STREAM_PREMATURE_CLOSE)$/, "database-away"],
  [/^(ECONN\w+|EPIPE|ETIMEDOUT|E\w+UNREACH|ENOTFOUND|EAI_AGAIN)$/, "database-away"],
];

export function outageOf(error: unknown): Outage | undefined {
  // `fetch` throws a TypeError, whose cause has the same codes but is about another server.
  if (!(error instanceof Error) || error instanceof TypeError) return undefined;
  const { code, syscall } = error as NodeJS.ErrnoException;
  // A stopped Postgres leaves no socket file.
  if (code === "ENOENT" && syscall === "connect") return "database-away";
  return CODES.find(([pattern]) => pattern.test(String(code)))?.[1] ?? outageOf(error.cause);
}

/** Whether trying again later may work. */
export function isOutage(error: unknown): boolean {
  return outageOf(error) !== undefined;
}

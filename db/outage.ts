/** The driver's and the socket's codes, then Postgres's classes for lost connections and a server that is stopping or starting. */
const OUTAGE_CODE =
  /^(CONNECTION_\w+|CONNECT_TIMEOUT|ECONN\w+|EPIPE|ENOENT|ETIMEDOUT|ERR_STREAM_PREMATURE_CLOSE|08...|57P0[123])$/;

/** Whether the error means that the database went away, so that trying again later may work. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return OUTAGE_CODE.test(String((error as { code?: unknown }).code)) || isOutage(error.cause);
}

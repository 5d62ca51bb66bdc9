/**
 * - `invalid`: bad input or usage
 * - `unavailable`: something the program needs, such as the database or a port, cannot be had
 * - `conflict`: somebody else got there first
 */
export type ErrorCode = "invalid" | "not-found" | "forbidden" | "conflict" | "unavailable";

/** An expected failure. Its message is written for the user and is shown without a stack trace. */
export class CountersignError extends Error {
  override readonly name = "CountersignError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Compares names, since Next.js loads several copies of a module and `instanceof` fails across them. */
export function isCountersignError(error: unknown): error is CountersignError {
  return error instanceof Error && error.name === "CountersignError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Unwraps a value that the code has already made sure of. */
export function required<T>(value: T | null | undefined, what: string): T {
  if (value === undefined || value === null) throw new Error(`Missing ${what}`);
  return value;
}

import type { Finding } from "./finding";
import type { TreeHead } from "./merkle";
import type { LogCheck } from "./verify";

export interface LogReport extends LogCheck {
  log: string;
  /** An `unanchored` log agrees with itself, but no checkpoint would show that it was cut short or rewritten. */
  state: "verified" | "unanchored" | "failed";
  /** How many of the entries the checkpoint covers. */
  signed: number;
}

export function reportOf(log: string, check: LogCheck, signed: TreeHead | null): LogReport {
  const state = check.finding ? "failed" : signed ? "verified" : "unanchored";
  return { log, state, ...check, signed: signed?.size ?? 0 };
}

/** A check that ended before the first entry. */
export function unread(finding: Finding): LogCheck {
  return { entries: 0, events: 0, finding };
}

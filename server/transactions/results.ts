/** How a decision can end. */
export const DECISION_RESULTS = [
  "filled",
  "partly-filled",
  "no-signal",
  "held-back",
  "no-room",
  "no-quorum",
  "outvoted",
  "denied",
  "halted",
  "expired",
  "rejected-by-person",
  "rejected-by-broker",
  "dry-run",
  "observed",
  "agent-failed",
] as const;

export type DecisionResult = (typeof DECISION_RESULTS)[number];

import type { Verdict } from "@/server/governance/check";
import type { DecisionResult } from "@/server/transactions/results";

// Screens import this file, so it imports nothing but types.

export type EventTone = "neutral" | "info" | "positive" | "warning" | "negative";

export interface Label {
  label: string;
  tone: EventTone;
}

/** The stages of a decision, in order. An event of the `desk` stage has no place of its own, and follows its causes. */
export const STAGES = {
  market: "Market",
  research: "Research",
  views: "Views",
  vote: "Vote",
  gate: "Size and gate",
  approval: "Approval",
  execution: "Execution",
  desk: "Desk",
} as const;

export type Stage = keyof typeof STAGES;

const RESULT_LABELS: Record<DecisionResult, Label & { meaning: string }> = {
  filled: { label: "Filled", tone: "positive", meaning: "The order filled in full." },
  "partly-filled": { label: "Partly filled", tone: "positive", meaning: "Part of the order filled." },
  "no-signal": { label: "No signal", tone: "neutral", meaning: "The views called for no trade." },
  "held-back": { label: "Held back", tone: "neutral", meaning: "The desk has enough of it, or acted on it recently." },
  "no-room": { label: "No room", tone: "neutral", meaning: "The limits left no room for an order." },
  "no-quorum": { label: "No quorum", tone: "neutral", meaning: "Too few voters took a side." },
  outvoted: { label: "Outvoted", tone: "neutral", meaning: "The challenges outweighed the endorsements." },
  denied: { label: "Denied", tone: "negative", meaning: "The gate refused the order." },
  halted: { label: "Halted", tone: "negative", meaning: "Trading was halted or limited to sales." },
  expired: { label: "Expired", tone: "warning", meaning: "Its time ran out before it could trade." },
  "rejected-by-person": { label: "Rejected by a person", tone: "negative", meaning: "An approver said no." },
  "rejected-by-broker": { label: "Rejected by the broker", tone: "negative", meaning: "The broker refused the order." },
  "dry-run": { label: "Dry run", tone: "info", meaning: "The desk was in dry run, so nothing was sent." },
  observed: {
    label: "Observed, not enforced",
    tone: "info",
    meaning: "The gate would have allowed it. Nothing was reserved or sent.",
  },
  "agent-failed": { label: "An agent failed", tone: "negative", meaning: "An agent failed, which is not a Hold." },
};

/** A decision with no result is still open. */
export function resultLabel(result: string | null): Label & { meaning: string } {
  if (result === null) return { label: "Open", tone: "info", meaning: "It is waiting for a person or the broker." };
  return RESULT_LABELS[result as DecisionResult] ?? { label: result, tone: "neutral", meaning: "" };
}

export const VERDICT_LABELS: Record<Verdict, Label> = {
  allow: { label: "Allowed", tone: "positive" },
  escalate: { label: "Needs a person", tone: "warning" },
  revise: { label: "Sent back", tone: "warning" },
  deny: { label: "Denied", tone: "negative" },
  "reduce-only": { label: "Sales only", tone: "negative" },
  halt: { label: "Halted", tone: "negative" },
};

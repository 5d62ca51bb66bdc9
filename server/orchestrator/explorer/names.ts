// Screens import this file, so it imports nothing.

/** From the bottom up. */
export const LAYER_IDS = [
  "mesh",
  "workspace",
  "consensus",
  "transactions",
  "specialisation",
  "autonomy",
  "observability",
] as const;

export type LayerId = (typeof LAYER_IDS)[number];

export const SAMPLE_EVENTS = ["bar", "news", "earnings", "analysis", "vote", "intent", "step"] as const;

export const SAMPLE_DOMAINS = ["market", "research", "consensus", "intent", "gate", "order"] as const;
export const MAX_VERSIONS = 6;

export const SAGA_STEPS = ["approve", "size", "send", "settle", "verify"] as const;
export const COMPENSATIONS = ["inverse", "confirmed", "forward", "partial", "escalate"] as const;

export const MAX_VIOLATIONS = 3;
export const MAX_ORDER_SHARE = 0.3;

export const TAMPERINGS = ["none", "edit", "delete", "swap", "cut", "rewrite"] as const;
export const SAMPLE_LOG_SIZE = 6;

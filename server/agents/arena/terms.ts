// Screens import this file, so it imports nothing.

export const SIGNAL_KINDS = {
  earnings: "Earnings release",
  slump: "Sharp fall",
  surge: "Sharp rise",
  news: "Strong news",
  review: "Weekly review of a holding",
  request: "Outside trigger",
} as const;

export type SignalKind = keyof typeof SIGNAL_KINDS;

export const ROUTING_SIGNALS = {
  fit: "Fit",
  trust: "Trust",
  similar: "Similar cases",
  regime: "This regime",
  peers: "With the others",
  model: "Model's pick",
} as const;

export type RoutingSignal = keyof typeof ROUTING_SIGNALS;

/** The least routing score at which a strategy takes part. */
export const SELECT_FROM = 0.3;

export const POLL_LABELS = { CONSENSUS: "Consensus", DEADLOCKED: "Deadlocked", NO_VOTERS: "No voters" } as const;

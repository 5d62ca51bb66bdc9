// This file imports nothing, so that the browser can load it.

/** Stands for the model, and for the version, of a run that used none. */
export const RULES = "rules";

/** The work for which a run may consult a model. */
export const PHASES = ["research", "decision", "judge"] as const;

export type Phase = (typeof PHASES)[number];

export const REASONING_FIELDS = ["rationale", "portfolioContext", "historicalContext", "researchContext"] as const;

export type ReasoningField = (typeof REASONING_FIELDS)[number];

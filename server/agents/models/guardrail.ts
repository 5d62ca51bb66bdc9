export const MAX_ANSWERS = 3;

export const GUARDRAIL_OUTCOMES = ["first_try", "recovered", "exhausted"] as const;

export type GuardrailOutcome = (typeof GUARDRAIL_OUTCOMES)[number];

import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";

/** A saga's id is the `seq` of this event. */
export const SagaStarted = defineEvent({
  name: "saga.started",
  kind: "action",
  domain: "saga",
  schema: z.object({ name: z.string(), parent: z.int().nullable(), data: z.json() }),
});

export const STEP_STATES = [
  "waiting",
  "recovering",
  "completed",
  "partial",
  "failed",
  "confirming",
  "escalated",
  "compensated",
] as const;

export type StepState = (typeof STEP_STATES)[number];

export const SagaStepped = defineEvent({
  name: "saga.stepped",
  kind: "action",
  domain: "saga",
  schema: z.object({
    saga: z.int(),
    step: z.string(),
    state: z.enum(STEP_STATES),
    reason: z.string().optional(),
    /** The agent that is asked to confirm a reversal. */
    confirmer: z.string().optional(),
  }),
});

export const ReversalAnswered = defineEvent({
  name: "saga.reversal-answered",
  kind: "decision",
  domain: "saga",
  schema: z.object({ saga: z.int(), confirmed: z.boolean(), reason: z.string() }),
});

export const SAGA_ENDS = ["completed", "partial", "compensated", "incident"] as const;

export type SagaEnd = (typeof SAGA_ENDS)[number];

export const SagaEnded = defineEvent({
  name: "saga.ended",
  kind: "action",
  domain: "saga",
  schema: z.object({
    saga: z.int(),
    name: z.string(),
    parent: z.int().nullable(),
    end: z.enum(SAGA_ENDS),
    reason: z.string().optional(),
  }),
});

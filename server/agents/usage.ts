import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { amountSchema } from "@/server/trading/money";

/** The agent that publishes this gave output that failed its guardrail on every attempt. That is one violation. */
export const GuardrailExhausted = defineEvent({
  name: "usage.guardrail-exhausted",
  kind: "perception",
  domain: "usage",
  classification: "internal",
  schema: z.object({
    /** Names the piece of work. Work that is run again under the same key counts once. */
    key: z.string(),
    guardrail: z.string(),
    attempts: z.int().min(1),
    reason: z.string(),
  }),
});

/** What a call to a model cost. It counts against today's budgets of the agent that publishes it. */
export const ModelUsed = defineEvent({
  name: "usage.model",
  kind: "perception",
  domain: "usage",
  classification: "internal",
  schema: z.object({
    model: z.string(),
    inputTokens: z.int().min(0),
    outputTokens: z.int().min(0),
    /** Null where the model's price is unknown. */
    dollars: amountSchema.nullable(),
    /** An outside agent's own word, which nothing has checked. */
    selfReported: z.literal(true).optional(),
  }),
});

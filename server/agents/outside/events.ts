import { z } from "zod";
import { FORECAST_TAG } from "@/server/agents/forecasts";
import { CHOICES } from "@/server/consensus/tally";
import { defineEvent } from "@/server/mesh/event";
import { agentTermsSchema } from "./terms";

const signed = z.object({ agent: z.string(), by: z.string() });

export const enrolmentSchema = agentTermsSchema.extend(signed.shape);

export const AgentRegistered = defineEvent({
  name: "outside.registered",
  kind: "action",
  domain: "autonomy",
  audit: "human",
  schema: enrolmentSchema,
});

export const AgentRevoked = defineEvent({
  name: "outside.revoked",
  kind: "action",
  domain: "autonomy",
  audit: "human",
  urgent: true,
  schema: signed,
});

export const Noted = defineEvent({
  name: "outside.note",
  kind: "inference",
  domain: "outside",
  classification: "internal",
  schema: z.object({
    text: z.string(),
    data: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
  }),
});

export const Forecasted = defineEvent({
  name: "outside.forecast",
  kind: "hypothesis",
  domain: "outside",
  classification: "internal",
  tags: [FORECAST_TAG],
  schema: z.object({ forecast: z.number(), reason: z.string().optional() }),
});

export const VOTED_ON = ["buy", "exit"] as const;

/** A proposal is resolved within one input, so an outside agent votes before there is one. */
export const VotedAhead = defineEvent({
  name: "outside.vote",
  kind: "decision",
  domain: "consensus",
  classification: "internal",
  schema: z.object({ proposal: z.enum(VOTED_ON), choice: z.enum(CHOICES), reason: z.string().optional() }),
});

import { z } from "zod";
import { defineEvent, type PayloadOf } from "@/server/mesh/event";
import { positiveAmountSchema } from "@/server/trading/money";
import { sideSchema, termsSchema } from "@/server/trading/orders/terms";

/** The four agents work in two spaces, between which this domain may pass. */
const SWARM = { domain: "consensus", classification: "confidential" } as const;

export const Injected = defineEvent({
  ...SWARM,
  name: "swarm.injected",
  kind: "perception",
  audit: "signal",
  schema: z.object({
    key: z.string(),
    by: z.string(),
    side: sideSchema,
    confidence: z.number(),
    reason: z.string(),
    quantity: positiveAmountSchema.optional(),
  }),
  identity: ({ key }) => key,
  once: true,
});

export const SignalRaised = defineEvent({
  ...SWARM,
  name: "swarm.signal",
  kind: "hypothesis",
  posted: true,
  schema: z.object({ order: termsSchema, confidence: z.number(), reason: z.string(), revision: z.int() }),
});

export type Signal = PayloadOf<typeof SignalRaised>;

export const verdictSchema = z.object({
  vetoed: z.boolean(),
  violations: z.array(
    z.object({ rule: z.enum(["position-limit", "losing-streak", "drawdown", "policy"]), message: z.string() }),
  ),
});

export const SignalAssessed = defineEvent({
  ...SWARM,
  name: "swarm.assessed",
  kind: "inference",
  posted: true,
  schema: verdictSchema.extend({
    /** What the veto read. */
    standing: z.object({
      side: sideSchema,
      weightAfter: z.number(),
      drawdown: z.number(),
      losingStreak: z.int(),
      daysSinceLoss: z.int(),
      isInvested: z.boolean(),
    }),
  }),
});

export type Assessment = PayloadOf<typeof SignalAssessed>;

export const ToolCalled = defineEvent({
  ...SWARM,
  name: "swarm.tool-called",
  kind: "action",
  schema: z.object({ tool: z.enum(["get_portfolio", "place_order"]), result: z.record(z.string(), z.string()) }),
});

export const Audited = defineEvent({
  ...SWARM,
  name: "swarm.audited",
  kind: "inference",
  audit: "verdict",
  schema: z.object({ finding: z.enum(["refused", "fill-matches", "fill-differs", "ended"]), detail: z.string() }),
});

import { z } from "zod";
import { FORECAST_TAG } from "@/server/agents/forecasts";
import { defineEvent } from "@/server/mesh/event";
import { rulesSchema, termsSchema } from "@/server/trading/orders/terms";
import { variantSchema } from "./scorers/variants";

const share = z.number().min(0).max(1);
/** Only a model gives one. */
const reason = z.string().optional();
const abstention = z.object({ abstained: z.string() });

export const Analysed = defineEvent({
  name: "research.analysed",
  kind: "inference",
  domain: "research",
  classification: "internal",
  posted: true,
  schema: z.union([
    z.object({ score: z.number().min(-1).max(1), evidence: z.record(z.string(), z.number()), reason }),
    abstention,
  ]),
});

export const Researched = defineEvent({
  name: "research.merged",
  kind: "inference",
  domain: "research",
  posted: true,
  /** Each analyst's score times its confidence, or null where it abstained. */
  schema: z.object({ signals: z.record(z.string(), z.number().nullable()) }),
});

export const Recalled = defineEvent({
  name: "intelligence.recalled",
  kind: "inference",
  domain: "intelligence",
  schema: z.object({
    /** The signals that were compared. */
    setup: z.array(z.number()),
    count: z.int(),
    rose: z.int(),
    meanReturn: z.number(),
    /** The closest past decisions, by reference. */
    nearest: z.array(z.int()),
  }),
});

export const Scored = defineEvent({
  name: "intelligence.scored",
  kind: "hypothesis",
  domain: "intelligence",
  tags: [FORECAST_TAG],
  posted: true,
  /** With no `variant`, it used the standard one. */
  schema: z.union([
    z.object({ stance: share, forecast: share, variant: variantSchema.optional(), reason }),
    abstention,
  ]),
});

export const Viewed = defineEvent({
  name: "intelligence.view",
  kind: "inference",
  domain: "intelligence",
  posted: true,
  schema: z.object({
    bull: share,
    bear: share,
    anchor: share.nullable(),
    spread: z.number(),
    dissent: z.boolean(),
    /** Present where a policy has moved the threshold from its default. */
    dissentAbove: share.optional(),
    leaning: z.enum(["bullish", "bearish"]).nullable(),
    forecast: share,
  }),
});

export const MOVES = ["buy", "exit", "rebalance"] as const;

export type Move = (typeof MOVES)[number];

export const Planned = defineEvent({
  name: "plan.made",
  kind: "proposal",
  domain: "plan",
  tags: [FORECAST_TAG],
  posted: true,
  schema: z.object({
    move: z.enum([...MOVES, "hold"]),
    forecast: share,
    /** The settings that it read from procedural memory, and the scope that each came from. */
    recalled: z.record(z.string(), z.object({ key: z.string(), value: z.number(), scope: z.string() })).optional(),
  }),
});

export const Sized = defineEvent({
  name: "plan.sized",
  kind: "proposal",
  domain: "plan",
  classification: "confidential",
  schema: termsSchema.extend({
    /** What the size was worked out from. */
    basis: z.object({
      move: z.enum(MOVES),
      nav: z.string(),
      held: z.string(),
      lastPrice: z.number(),
      volatility: z.number(),
      appetite: z.number(),
      cap: z.number(),
      rules: rulesSchema.optional(),
    }),
  }),
});

import { z } from "zod";
import { defineEvent, type PayloadOf } from "@/server/mesh/event";
import { REGIMES } from "@/server/trading/market/regime";
import { amountSchema } from "@/server/trading/money";
import { termsSchema } from "@/server/trading/orders/terms";
import { RISK_LEVELS } from "@/server/trading/portfolio/risk-levels";
import { ROUTING_SIGNALS, type RoutingSignal, SIGNAL_KINDS, type SignalKind } from "./terms";

const ARENA = { domain: "arena", classification: "confidential" } as const;

const signalSchema = z.object({ kind: z.enum(Object.keys(SIGNAL_KINDS) as SignalKind[]) });

export const SignalSpotted = defineEvent({ ...ARENA, name: "arena.signal", kind: "inference", schema: signalSchema });

export const Triggered = defineEvent({
  ...ARENA,
  name: "arena.triggered",
  kind: "perception",
  audit: "signal",
  schema: z.object({ key: z.string(), by: z.string() }),
  identity: ({ key }) => key,
  once: true,
});

/** The conditions of a run, by which later runs find it again. */
const caseSchema = z.object({ regime: z.enum(REGIMES), setup: z.array(z.number()) });

export type Case = z.infer<typeof caseSchema>;

const routeSchema = z.object({
  strategy: z.string(),
  /** Null where there is no data. */
  signals: z.record(z.enum(Object.keys(ROUTING_SIGNALS) as RoutingSignal[]), z.number().nullable()),
  score: z.number(),
  selected: z.boolean(),
});

export type Route = z.infer<typeof routeSchema>;

export const Triaged = defineEvent({
  ...ARENA,
  name: "arena.triaged",
  kind: "decision",
  schema: signalSchema.extend({ regime: caseSchema.shape.regime, routes: z.array(routeSchema) }),
});

/** A side that won or tied. `voted` is its voters' mean quantity, which the limits may have cut. */
const sideSchema = termsSchema.extend({
  voted: amountSchema,
  lot: amountSchema,
  confidence: z.number(),
  backers: z.array(z.string()),
  notional: amountSchema,
});

export type Backed = z.infer<typeof sideSchema>;

/** An instrument on which the vote calls for an order or a person, with its risk. Each has a decision to itself. */
export const Graded = defineEvent({
  ...ARENA,
  name: "arena.graded",
  kind: "inference",
  schema: caseSchema.extend({
    deadlocked: z.boolean(),
    level: z.enum(RISK_LEVELS),
    /** The largest share used of any limit. */
    score: z.number(),
    sides: z.array(sideSchema).min(1),
  }),
});

export type Motion = PayloadOf<typeof Graded>;

/** The vote's result passes from the risk space to the filer's, which only this domain may. */
export const Released = defineEvent({
  ...ARENA,
  domain: "consensus",
  name: "arena.released",
  kind: "decision",
  schema: z.object({ order: sideSchema, needsApproval: z.boolean() }),
});

const share = z.number().min(0).max(1);

/** A sale's realised profit, put on the record of each strategy that voted to buy the shares or to sell them. */
export const Attested = defineEvent({
  ...ARENA,
  name: "arena.attested",
  kind: "inference",
  audit: "trust",
  schema: z.object({
    profit: amountSchema,
    /** The desk's realised profit so far, with this. */
    realised: amountSchema,
    return: z.number(),
    isSoldOut: z.boolean(),
    backers: z.array(
      caseSchema.extend({
        strategy: z.string(),
        /** Those who voted for the same order. */
        alongside: z.array(z.string()),
        scores: z.object({ return: share, timing: share, risk: share }),
        score: share,
      }),
    ),
  }),
});

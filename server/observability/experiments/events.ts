import { z } from "zod";
import { variantSchema } from "@/server/agents/council/scorers/variants";
import { defineEvent } from "@/server/mesh/event";

const EXPERIMENT = { domain: "experiment", classification: "internal" } as const;
const MAX_VARIANTS = 8;

/** All that is fixed at the start. The metric is always the Brier score. */
export const planSchema = z.object({
  scorer: z.enum(["bull", "bear", "anchor"]),
  variants: z
    .array(variantSchema)
    .min(1, "An experiment needs a variant.")
    .max(MAX_VARIANTS, `An experiment has at most ${MAX_VARIANTS} variants.`)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "Two variants have the same name."),
  alpha: z.number().min(0.001).max(0.05),
});

/** An experiment's id is the `seq` of this event. */
export const ExperimentStarted = defineEvent({
  ...EXPERIMENT,
  name: "experiment.started",
  kind: "action",
  audit: "experiment",
  schema: planSchema.extend({ metric: z.literal("brier"), control: variantSchema, by: z.string() }),
});

export const ExperimentScored = defineEvent({
  ...EXPERIMENT,
  name: "experiment.scored",
  kind: "inference",
  schema: z.object({
    experiment: z.int(),
    days: z.int(),
    forecasts: z.int(),
    standings: z.array(z.object({ id: z.string(), evidence: z.number(), advantage: z.number() })),
  }),
});

const EXPERIMENT_STATES = ["running", "won", "adopted", "rejected", "abandoned", "rolled-back"] as const;

export type ExperimentState = (typeof EXPERIMENT_STATES)[number];

export const ExperimentMoved = defineEvent({
  ...EXPERIMENT,
  name: "experiment.moved",
  kind: "decision",
  audit: "experiment",
  schema: z.object({
    experiment: z.int(),
    state: z.enum(EXPERIMENT_STATES),
    abandoned: z.array(z.string()),
    winner: z.string().nullable(),
    by: z.array(z.string()),
  }),
});

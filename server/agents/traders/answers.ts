import { z } from "zod";

const prose = z.string().trim().min(1).max(4_000);
const ticker = z.string().trim().toUpperCase().max(32);
const share = z.number().min(0).max(1);

const MAX_CANDIDATES = 8;

const candidateSchema = z.object({
  ticker: ticker.min(1),
  company: z.string().trim().min(1).max(200),
  price: z.number().positive().describe("The last close, exactly as given"),
  thesis: prose,
  sources: z
    .array(z.url({ protocol: /^https?$/ }).max(2_000))
    .max(10)
    .default([])
    .describe("Only addresses that a tool returned in this run"),
});

/** The whole hand-off from the researcher. A rule-based screen may find nothing, where a model may not. */
export const findingsSchema = z.object({ summary: prose, candidates: z.array(candidateSchema) });

export const researchSchema = findingsSchema.extend({
  candidates: z.array(candidateSchema).min(1).max(MAX_CANDIDATES),
});

const ACTIONS = ["BUY", "SELL", "HOLD"] as const;

/** A split can leave a fraction of a share, which the rules can sell. */
export const choiceSchema = z.object({
  action: z.enum(ACTIONS),
  ticker: ticker.nullable().default(null).describe("Null for HOLD"),
  quantity: z.number().nullable().default(null),
  confidence: share,
  rationale: prose.describe("Why this action"),
  portfolioContext: prose.describe("How it fits the holdings, the cash and the limits"),
  historicalContext: prose.describe("What the recent trades say about it"),
  researchContext: prose.describe("What in the research it rests on"),
  forecasts: z
    .array(z.object({ ticker, probability: share }))
    .max(20)
    .default([])
    .describe("For each name considered, the chance that it closes higher five trading days from now"),
});

export const decisionSchema = choiceSchema
  .extend({ quantity: z.int().nullable().default(null).describe("Whole shares. Null for HOLD") })
  .refine(({ action, ticker: given }) => action === "HOLD" || given, {
    path: ["ticker"],
    error: "A trade needs a ticker",
  })
  .refine(({ action, quantity }) => action === "HOLD" || (quantity ?? 0) > 0, {
    path: ["quantity"],
    error: "A trade needs a whole number of shares above zero",
  });

export const judgementSchema = z.object({
  labels: z
    .array(z.object({ ticker, label: z.enum(["supported", "partly-supported", "unsupported"]), reason: prose }))
    .min(1)
    .max(MAX_CANDIDATES),
});

export type Findings = z.infer<typeof findingsSchema>;
export type Choice = z.infer<typeof choiceSchema>;
export type Judgement = z.infer<typeof judgementSchema>;

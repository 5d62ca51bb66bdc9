import { z } from "zod";
import { standInSchema } from "@/server/governance/approvals/stand-in";
import { modeSchema } from "@/server/governance/gates/mode";
import { faultsSchema } from "@/server/trading/brokers/faults";
import { ACCOUNTS, QUOTE_FEED_NAMES } from "@/server/trading/connectors/services";
import { positiveAmountSchema } from "@/server/trading/money";
import { TEMPLATE_NAMES } from "./desks/templates";

export const deskNameSchema = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w-]{0,47}$/,
    "A desk's name is up to 48 letters, digits, - and _, and starts with a letter or digit.",
  );

/** Only a live feed can have an outside broker, so the account is part of it. */
const liveFeedSchema = z.object({
  kind: z.literal("live"),
  quotes: z.enum(QUOTE_FEED_NAMES),
  symbols: z.array(z.string()).min(1),
  account: z.enum(ACCOUNTS),
});

const feedSchema = z.discriminatedUnion("kind", [
  liveFeedSchema,
  z.object({ kind: z.literal("folder"), path: z.string(), fingerprint: z.string() }),
  z.object({ kind: z.literal("imported"), symbols: z.array(z.string()), through: z.int() }),
  z.object({
    kind: z.literal("simulated"),
    symbols: z.int(),
    start: z.iso.date(),
    days: z.int(),
    seed: z.int(),
    edge: z.number(),
  }),
]);

/** What a desk is made with. What people change later is in its log. */
export const deskConfigSchema = z
  .object({
    template: z.enum(TEMPLATE_NAMES, `Choose one of ${TEMPLATE_NAMES.join(", ")}`).default("council"),
    feed: feedSchema,
    /** The first and last day to trade. Earlier data is history that agents may read. */
    from: z.iso.date().nullable().default(null),
    to: z.iso.date().nullable().default(null),
    seed: z.int().default(1),
    startCash: positiveAmountSchema.default("100000"),
    mode: modeSchema.default("direct"),
    standIn: standInSchema.nullable().default(null),
    faults: faultsSchema.prefault({}),
    /** Adds the labelled agent that ignores its limits. */
    withRecklessAgent: z.literal(true).optional(),
    dedupeWindowMs: z.int().min(0).optional(),
    /** The hash of the rules that were added to the defaults. */
    addedPolicy: z.string().nullable().default(null),
  })
  .refine(({ feed, standIn }) => feed.kind !== "live" || standIn === null, {
    path: ["standIn"],
    error: "A stand-in cannot act on a desk with a live feed or an outside broker",
  })
  .refine(({ feed, mode }) => feed.kind !== "live" || feed.account === "paper" || mode === "dry-run", {
    path: ["mode"],
    error: "A desk with an outside broker starts in dry run",
  });

export type DeskConfig = z.infer<typeof deskConfigSchema>;
export type Feed = z.infer<typeof feedSchema>;
export type LiveFeed = z.infer<typeof liveFeedSchema>;

import { z } from "zod";
import { standInSchema } from "@/server/governance/approvals/stand-in";
import { modeSchema } from "@/server/governance/gates/mode";
import { deskNameSchema } from "@/server/orchestrator/config";
import { TEMPLATE_NAMES } from "@/server/orchestrator/desks/templates";
import { faultsSchema } from "@/server/trading/brokers/faults";
import { ACCOUNTS, QUOTE_FEED_NAMES } from "@/server/trading/connectors/services";
import { symbolListSchema } from "@/server/trading/files/symbol-list";
import { DESK_BOUNDS } from "./bounds";

function between(what: string, { min, max }: { min: number; max: number }, whole = true): z.ZodNumber {
  const error = `${what} is a ${whole ? "whole " : ""}number from ${min} to ${max}.`;
  return (whole ? z.int(error) : z.number(error)).min(min, error).max(max, error);
}

const name = z.string().trim().pipe(deskNameSchema);

const CASH_RULE = "Cash is an amount of dollars from 1 to under a trillion, such as 100,000 or 2500.50.";

/** A comma is read only as a separator of thousands, so that 100,50 is refused and never taken for 10050. */
export const cashSchema = z
  .string()
  .trim()
  .regex(/^\$?\s*(\d+|\d{1,3}(,\d{3})+)(\.\d\d?)?$/, CASH_RULE)
  .transform((text) => text.replaceAll(/[$,\s]/g, ""))
  .refine((text) => Number(text) >= 1 && Number(text) < 1e12, CASH_RULE);

const account = {
  template: z.enum(TEMPLATE_NAMES).default("council"),
  cash: cashSchema,
  seed: between("The seed", DESK_BOUNDS.seed),
  faults: faultsSchema.prefault({}),
};
const edge = between("The edge", DESK_BOUNDS.edge, false);
const day = z.iso.date("Give a date as YYYY-MM-DD.").nullable().default(null);

export const paperDeskRequest = z.object({
  ...account,
  name,
  mode: modeSchema,
  symbols: between("The number of companies", DESK_BOUNDS.paperSymbols),
  edge,
});

const backtest = { ...account, name: name.optional(), escalations: standInSchema.shape.escalations };

export const simulatedBacktestRequest = z.object({
  ...backtest,
  symbols: between("The number of companies", DESK_BOUNDS.backtestSymbols),
  years: between("The number of years", DESK_BOUNDS.years),
  edge,
});

/** On a data folder, or else on imported symbols, of which none means all. */
export const folderBacktestRequest = z.object({
  ...backtest,
  folder: z.string().max(255).optional(),
  imported: z.array(z.string().max(32)).max(5_000).default([]),
  from: day,
  to: day,
});

export const importedDeskRequest = z.object({
  ...account,
  name,
  mode: modeSchema,
  imported: folderBacktestRequest.shape.imported,
  from: day,
});

export const liveDeskRequest = z
  .object({ ...account, name, mode: modeSchema, quotes: z.enum(QUOTE_FEED_NAMES), symbols: symbolListSchema })
  .omit({ faults: true })
  .extend({ account: z.enum(ACCOUNTS).default("sandbox") });

export type LiveDeskRequest = z.infer<typeof liveDeskRequest>;
export type ImportedDeskRequest = z.infer<typeof importedDeskRequest>;
export type PaperDeskRequest = z.infer<typeof paperDeskRequest>;
export type SimulatedBacktestRequest = z.infer<typeof simulatedBacktestRequest>;
export type FolderBacktestRequest = z.infer<typeof folderBacktestRequest>;

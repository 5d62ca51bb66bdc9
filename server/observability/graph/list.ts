import { and, desc, eq, gte, isNotNull, isNull, lt, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { distinctValues } from "@/db/distinct";
import { decisions } from "@/db/schema/decisions";
import { type Classification, clears } from "@/server/mesh/classification";
import type { DeskKey } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import { CountersignError } from "@/server/platform/errors";
import { addDays, dayStart } from "@/server/trading/market/calendar";
import type { Day } from "@/server/trading/market/rows";
import { LIST_VIEWS, RESULT_FILTERS } from "./list-filters";

const PAGE_SIZE = 50;
const MAX_AGENTS = 200;

const name = z
  .string()
  .trim()
  .max(64)
  .regex(/^[^\0]*$/)
  .nullish();
const day = z.iso.date("A date is written like 2020-03-02.").nullish();

export const listFiltersSchema = z.object({
  view: z.enum(LIST_VIEWS).default("proposed"),
  symbol: name,
  agent: name,
  result: z.enum(RESULT_FILTERS).nullish(),
  dissent: z.boolean().default(false),
  from: day,
  to: day,
  /** Only decisions before this `seq`. */
  cursor: z.int().nullish(),
});

type Filters = z.infer<typeof listFiltersSchema>;
type Row = typeof decisions.$inferSelect;

export type DecisionListing = Omit<Row, "desk" | "confidential" | "confidentialSymbol" | "restricted"> & {
  id: string;
  /** Its order and its result are above the reader's clearance. */
  withheld: boolean;
};

const VIEWS: Record<Filters["view"], SQL | undefined> = {
  proposed: isNotNull(decisions.move),
  "no-signal": eq(decisions.result, "no-signal"),
  all: undefined,
};

/** The desk's clock never goes back, so a date is a place in the log, and every other index can start there. */
async function firstOn(db: Database, desk: DeskKey, date: Day): Promise<number> {
  const [first] = await db
    .select({ seq: decisions.seq })
    .from(decisions)
    .where(and(eq(decisions.desk, desk.id), gte(decisions.time, dayStart(date))))
    .orderBy(decisions.time, decisions.seq)
    .limit(1);
  return first?.seq ?? Number.MAX_SAFE_INTEGER;
}

function listingOf(
  { desk: _, confidential, confidentialSymbol, restricted: __, ...row }: Row,
  desk: DeskKey,
  clearance: Classification,
): DecisionListing {
  const id = formatId(desk.name, row.seq);
  if (!confidential || clears(clearance, "confidential")) return { ...row, id, withheld: false };
  const blank = { move: null, side: null, quantity: null, agent: null, result: null, reason: null, escalated: false };
  return { ...row, ...blank, ...(confidentialSymbol && { symbol: "" }), id, withheld: true };
}

/** Newest first. A filter never matches on what the reader may not see. */
export async function listDecisions(
  db: Database,
  desk: DeskKey,
  clearance: Classification,
  { view, symbol, agent, result, dissent, from, to, cursor }: Filters,
): Promise<{ rows: DecisionListing[]; next: number | null }> {
  if (!clears(clearance, "internal"))
    throw new CountersignError("forbidden", "To list decisions you need internal clearance.");
  if (from && to && from > to)
    throw new CountersignError("invalid", `The period ends on ${to}, before it begins on ${from}.`);
  const asksOutcome = Boolean(agent || result) || view === "no-signal";
  const rows = await db
    .select()
    .from(decisions)
    .where(
      and(
        eq(decisions.desk, desk.id),
        VIEWS[view],
        symbol ? eq(decisions.symbol, symbol.toUpperCase()) : undefined,
        symbol && !clears(clearance, "confidential") ? isNull(decisions.confidentialSymbol) : undefined,
        agent ? eq(decisions.agent, agent) : undefined,
        result === "open" ? isNull(decisions.result) : result ? eq(decisions.result, result) : undefined,
        dissent ? sql`${decisions.dissent}` : undefined,
        from ? gte(decisions.seq, await firstOn(db, desk, from)) : undefined,
        to ? lt(decisions.seq, await firstOn(db, desk, addDays(to, 1))) : undefined,
        cursor ? lt(decisions.seq, cursor) : undefined,
        clears(clearance, "restricted") ? undefined : sql`not ${decisions.restricted}`,
        asksOutcome && !clears(clearance, "confidential") ? sql`not ${decisions.confidential}` : undefined,
      ),
    )
    .orderBy(desc(decisions.seq))
    .limit(PAGE_SIZE + 1);
  const page = rows.slice(0, PAGE_SIZE);
  return {
    rows: page.map((row) => listingOf(row, desk, clearance)),
    next: rows.length > PAGE_SIZE ? (page.at(-1)?.seq ?? null) : null,
  };
}

/** The agents that have filed an intent. */
export function filingAgents(db: Database, desk: DeskKey): Promise<string[]> {
  return distinctValues(db, decisions.agent, eq(decisions.desk, desk.id), MAX_AGENTS);
}

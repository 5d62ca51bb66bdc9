import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { distinctValues } from "@/db/distinct";
import { decisions } from "@/db/schema/decisions";
import type { Classification } from "@/server/mesh/classification";
import type { DeskKey } from "@/server/mesh/event-store";
import { visibleTo } from "@/server/orchestrator/runs/rows";
import { seesAccounts } from "./clearance";

const MAX_SYMBOLS = 1_000;

/** The instruments that a desk has decided on, in order. */
export function decidedSymbols(db: Database, desk: DeskKey, clearance: Classification): Promise<string[]> {
  const isKnown = seesAccounts(clearance) ? undefined : sql`${decisions.confidentialSymbol} is not true`;
  return distinctValues(
    db,
    decisions.symbol,
    and(eq(decisions.desk, desk.id), visibleTo(clearance), isKnown),
    MAX_SYMBOLS,
  );
}

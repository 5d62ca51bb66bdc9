import { and, eq, ne, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import type { Classification } from "@/server/mesh/classification";
import type { DeskKey } from "@/server/mesh/event-store";
import { visibleTo } from "@/server/orchestrator/runs/rows";
import { seesAccounts } from "./clearance";

const MAX_SYMBOLS = 1_000;

/** The instruments that a desk has decided on, in order. */
export async function decidedSymbols(db: Database, desk: DeskKey, clearance: Classification): Promise<string[]> {
  const isKnown = seesAccounts(clearance) ? undefined : sql`${decisions.confidentialSymbol} is not true`;
  const rows = await db
    .selectDistinct({ symbol: decisions.symbol })
    .from(decisions)
    .where(and(eq(decisions.desk, desk.id), ne(decisions.symbol, ""), visibleTo(clearance), isKnown))
    .orderBy(decisions.symbol)
    .limit(MAX_SYMBOLS);
  return rows.map(({ symbol }) => symbol);
}

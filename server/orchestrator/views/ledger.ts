import { and, desc, eq, lte, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { fills } from "@/db/schema/fills";
import { orders } from "@/db/schema/orders";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { PAGE_SIZE, type Page, paged } from "@/server/platform/paging";
import { type Amount, cents, decimal, sum } from "@/server/trading/money";
import { fillTotals } from "./totals";

/** A desk's rows from a page's first on, newest first. The rows before it are skipped in the index alone. */
function fromOffset(db: Database, table: typeof orders | typeof fills, desk: number, offset: number): SQL | undefined {
  const ofDesk = eq(table.desk, desk);
  const first = db
    .select({ seq: table.seq })
    .from(table)
    .where(ofDesk)
    .orderBy(desc(table.seq))
    .offset(offset)
    .limit(1);
  return and(ofDesk, lte(table.seq, first));
}

export async function orderPage(
  db: Database,
  desk: DeskRecord,
  page: number,
): Promise<Page<typeof orders.$inferSelect & { filled: Amount }>> {
  const filled = db
    .select({ quantity: sql`coalesce(sum(${fills.quantity}), 0)` })
    .from(fills)
    .where(and(eq(fills.desk, orders.desk), eq(fills.order, orders.seq)));
  return paged(page, await db.$count(orders, eq(orders.desk, desk.id)), async (offset) => {
    const rows = await db
      .select({ order: orders, filled: sql<Amount>`${filled}` })
      .from(orders)
      .where(fromOffset(db, orders, desk.id, offset))
      .orderBy(desc(orders.seq))
      .limit(PAGE_SIZE);
    return rows.map((row) => ({ ...row.order, filled: row.filled }));
  });
}

export async function fillPage(
  db: Database,
  desk: DeskRecord,
  page: number,
): Promise<Page<typeof fills.$inferSelect & { value: Amount }>> {
  return paged(page, await db.$count(fills, eq(fills.desk, desk.id)), async (offset) => {
    const rows = await db
      .select()
      .from(fills)
      .where(fromOffset(db, fills, desk.id, offset))
      .orderBy(desc(fills.seq))
      .limit(PAGE_SIZE);
    return rows.map((fill) => ({ ...fill, value: cents(decimal(fill.quantity).times(fill.price)) }));
  });
}

/** Profits are after fees. */
type Profit = Record<"realised" | "unrealised" | "fees" | "profit", Amount>;

export interface ProfitPage extends Page<Profit & { symbol: string; fills: number }> {
  /** Over every page. With the dividends, `profit` is NAV less the starting cash. */
  totals: Profit & { dividends: Amount };
}

/** Profit by instrument, best first. */
export async function profitPage(db: Database, desk: DeskRecord, page: number): Promise<ProfitPage> {
  const { summary } = desk;
  const all = (await fillTotals(db, desk))
    .map(({ cash, buys: _, ...row }) => {
      const { cost = 0, value = 0 } = summary?.positions.find(({ symbol }) => symbol === row.symbol) ?? {};
      const [realised, unrealised] = [decimal(cash).plus(cost), decimal(value).minus(cost)];
      return { ...row, realised: `${realised}`, unrealised: `${unrealised}`, profit: `${realised.plus(unrealised)}` };
    })
    .sort((a, b) => Number(b.profit) - Number(a.profit) || (a.symbol < b.symbol ? -1 : 1));
  const total = (column: keyof Profit): Amount => cents(sum(all.map((row) => row[column])));
  return {
    ...(await paged(page, all.length, (offset) => all.slice(offset, offset + PAGE_SIZE))),
    totals: {
      realised: total("realised"),
      unrealised: total("unrealised"),
      fees: total("fees"),
      profit: total("profit"),
      dividends: summary?.dividends ?? "0",
    },
  };
}

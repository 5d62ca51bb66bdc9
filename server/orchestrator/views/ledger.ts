import { and, desc, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { fills } from "@/db/schema/fills";
import { marks } from "@/db/schema/marks";
import { orders } from "@/db/schema/orders";
import type { DeskRecord } from "@/server/orchestrator/registry";
import type { Day } from "@/server/trading/market/rows";
import { type Amount, cents, decimal, sum } from "@/server/trading/money";

const PAGE_SIZE = 20;

export interface Page<Row> {
  rows: Row[];
  /** The place of the first row, from 0. */
  offset: number;
  size: number;
  total: number;
}

/** A page past the end gives the last. */
export async function paged<Row>(
  page: number,
  total: number,
  read: (offset: number, size: number) => Promise<Row[]> | Row[],
): Promise<Page<Row>> {
  const offset = (Math.max(1, Math.min(page, Math.ceil(total / PAGE_SIZE))) - 1) * PAGE_SIZE;
  return { rows: await read(offset, PAGE_SIZE), offset, size: PAGE_SIZE, total };
}

export async function orderPage(
  db: Database,
  desk: DeskRecord,
  page: number,
): Promise<Page<typeof orders.$inferSelect & { filled: Amount }>> {
  const ofDesk = eq(orders.desk, desk.id);
  const filled = db
    .select({ quantity: sql`coalesce(sum(${fills.quantity}), 0)` })
    .from(fills)
    .where(and(eq(fills.desk, orders.desk), eq(fills.order, orders.seq)));
  return paged(page, await db.$count(orders, ofDesk), async (offset) => {
    const rows = await db
      .select({ order: orders, filled: sql<Amount>`${filled}` })
      .from(orders)
      .where(ofDesk)
      .orderBy(desc(orders.seq))
      .limit(PAGE_SIZE)
      .offset(offset);
    return rows.map((row) => ({ ...row.order, filled: row.filled }));
  });
}

export async function fillPage(
  db: Database,
  desk: DeskRecord,
  page: number,
): Promise<Page<typeof fills.$inferSelect & { value: Amount }>> {
  const ofDesk = eq(fills.desk, desk.id);
  return paged(page, await db.$count(fills, ofDesk), async (offset) => {
    const rows = await db.select().from(fills).where(ofDesk).orderBy(desc(fills.seq)).limit(PAGE_SIZE).offset(offset);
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
export async function profitPage(
  db: Database,
  { id, summary, lastSeq }: DeskRecord,
  page: number,
): Promise<ProfitPage> {
  const traded = await db
    .select({
      symbol: fills.symbol,
      fills: sql<number>`count(*)::int`,
      fees: sql<Amount>`sum(${fills.fee})`,
      cash: sql<Amount>`sum(${fills.quantity} * ${fills.price} * case ${fills.side} when 'sell' then 1 else -1 end - ${fills.fee})`,
    })
    .from(fills)
    // A fill that committed after the summary was read is not in its positions.
    .where(and(eq(fills.desk, id), sql`${fills.seq} <= ${lastSeq}`))
    .groupBy(fills.symbol)
    .orderBy(fills.symbol);
  const all = traded
    .map(({ cash, ...row }) => {
      const { cost = 0, value = 0 } = summary?.positions.find(({ symbol }) => symbol === row.symbol) ?? {};
      const [realised, unrealised] = [decimal(cash).plus(cost), decimal(value).minus(cost)];
      return { ...row, realised: `${realised}`, unrealised: `${unrealised}`, profit: `${realised.plus(unrealised)}` };
    })
    .sort((a, b) => Number(b.profit) - Number(a.profit));
  const total = (column: keyof Profit): Amount => cents(sum(all.map((row) => row[column])));
  return {
    ...(await paged(page, all.length, (offset) => all.slice(offset, offset + PAGE_SIZE))),
    totals: {
      ...{ realised: total("realised"), unrealised: total("unrealised"), fees: total("fees"), profit: total("profit") },
      dividends: summary?.dividends ?? "0",
    },
  };
}

/** NAV at each close, beside the starting cash put into the benchmark. In columns, which halves the bytes. */
export async function navHistory(
  db: Database,
  desk: DeskRecord,
): Promise<{ days: Day[]; nav: number[]; buyAndHold: number[] }> {
  const rows = await db.select().from(marks).where(eq(marks.desk, desk.id)).orderBy(marks.date);
  return {
    days: rows.map(({ date }) => date),
    nav: rows.map(({ nav }) => Number(cents(nav))),
    buyAndHold: rows.map(({ benchmark }) => Math.round(benchmark * Number(desk.config.startCash) * 100) / 100),
  };
}

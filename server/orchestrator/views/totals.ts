import { and, count, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type Rollup, rolledUp, type Stretch, within } from "@/db/rollup";
import { deadLetters } from "@/db/schema/dead-letters";
import { decisions } from "@/db/schema/decisions";
import { events } from "@/db/schema/events";
import { fills } from "@/db/schema/fills";
import { outbox } from "@/db/schema/outbox";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { type Amount, decimal } from "@/server/trading/money";

/** A desk, as far as its log had got when it was read. */
export type DeskSoFar = Pick<DeskRecord, "id" | "lastSeq">;

type Row = Record<string, string | number | null>;

interface Totalling<Total extends Row> extends Pick<Rollup<Total[]>, "name" | "basis" | "settled"> {
  /** The columns that rows are grouped by. Every other is a number or an `Amount`, and is added up. */
  by: (keyof Total)[];
  read(stretch: Stretch): Promise<Total[]>;
}

function merged<Total extends Row>(rows: Total[], by: (keyof Total)[]): Total[] {
  const totals = new Map<string, Row>();
  for (const row of rows) {
    const key = JSON.stringify(by.map((column) => row[column]));
    const before = totals.get(key);
    const sums = Object.entries(row).map(([column, value]) => {
      const sum = before?.[column] ?? null;
      if (sum === null || by.includes(column)) return [column, value];
      return [column, typeof value === "number" ? Number(sum) + value : `${decimal(sum).plus(value ?? 0)}`];
    });
    totals.set(key, Object.fromEntries(sums));
  }
  return [...totals.values()] as Total[];
}

/** A `group by` over a desk's whole history, in a time that does not grow with it. */
export function totalsOf<Total extends Row>(
  db: Database,
  { id, lastSeq }: DeskSoFar,
  { name, by, read, ...terms }: Totalling<Total>,
): Promise<Total[]> {
  return rolledUp<Total[]>(db, lastSeq, {
    ...terms,
    name: `desk ${id}: ${name}`,
    empty: [],
    add: async (totals, stretch) => merged([...totals, ...(await read(stretch))], by),
  });
}

/**
 * For totals over decisions, whose rows change while they are open or wait for an answer.
 * Only a dead letter that is sent again reopens one.
 */
export async function asDecisionsSettle(db: Database, desk: number): Promise<Pick<Rollup<never>, "basis" | "settled">> {
  return {
    basis: await db.$count(deadLetters, and(eq(deadLetters.desk, desk), isNotNull(deadLetters.resentAt))),
    async settled() {
      const [row] = await db.execute<{ first: string | null }>(sql`select least(
        (select seq from ${decisions} where desk = ${desk} and result is null order by result, seq limit 1),
        (select min(decision) from ${outbox} join ${events} using (desk, seq) where desk = ${desk})) as first`);
      return Number(row?.first ?? Infinity) - 1;
    },
  };
}

export const countOf = (condition: unknown): SQL<number> => count(sql`case when ${condition} then 1 end`);

/** `open` stands for no result yet. */
export async function decisionTotals(
  db: Database,
  desk: DeskSoFar,
): Promise<({ result: string } & Record<"all" | "dissent" | "escalated", number>)[]> {
  const result = sql<string>`coalesce(${decisions.result}, 'open')`;
  const totals = await totalsOf(db, desk, {
    name: "decisions",
    by: ["result"],
    ...(await asDecisionsSettle(db, desk.id)),
    read: (stretch) =>
      db
        .select({ result, all: count(), dissent: countOf(decisions.dissent), escalated: countOf(decisions.escalated) })
        .from(decisions)
        .where(and(eq(decisions.desk, desk.id), within(decisions.seq, stretch)))
        .groupBy(result),
  });
  return totals.sort((a, b) => (a.result < b.result ? -1 : 1));
}

/** `cash` is what the fills brought in, after fees. */
export function fillTotals(
  db: Database,
  desk: DeskSoFar,
): Promise<{ symbol: string; fills: number; buys: number; fees: Amount; cash: Amount }[]> {
  const { symbol, side, quantity, price, fee } = fills;
  return totalsOf(db, desk, {
    name: "fills",
    by: ["symbol"],
    read: (stretch) =>
      db
        .select({
          symbol,
          fills: count(),
          buys: countOf(eq(side, "buy")),
          fees: sql<Amount>`sum(${fee})`,
          cash: sql<Amount>`sum(${quantity} * ${price} * case ${side} when 'sell' then 1 else -1 end - ${fee})`,
        })
        .from(fills)
        .where(and(eq(fills.desk, desk.id), within(fills.seq, stretch)))
        .groupBy(symbol),
  });
}

export function totalOf<Column extends string>(rows: readonly Record<Column, number>[], column: Column): number {
  return rows.reduce((total, row) => total + row[column], 0);
}

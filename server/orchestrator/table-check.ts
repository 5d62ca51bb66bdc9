import { and, between, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Transaction } from "@/db/client";
import type { DeskEvent } from "@/server/mesh/event";
import type { DeskKey } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import { Broken } from "@/server/observability/audit/finding";
import { firstDifference } from "@/server/platform/first-difference";
import { decimal } from "@/server/trading/money";
import type { ReadModel } from "./read-models/rows";
import { TableChanges } from "./read-models/table-changes";

/** Far more rows than a desk has open at once. */
const MAX_UNSETTLED = 100_000;

type Row = Record<string, unknown>;

export function assertAgree(where: string, stored: unknown, rebuilt: unknown): void {
  const found = firstDifference(stored, rebuilt);
  if (!found) return;
  const place = found.path ? `${where}, at ${found.path}` : where;
  throw new Broken(
    place,
    "It does not follow from the events.",
    `The database has ${found.left}, and the events give ${found.right}.`,
  );
}

/** Whether Postgres would give the value back so. */
function isStoredAs(column: PgColumn, value: unknown, stored: unknown): boolean {
  if (value === stored) return true;
  if (value === null || stored === null) return false;
  if (column.getSQLType() === "real") return Math.fround(value as number) === Math.fround(stored as number);
  return column.getSQLType() === "numeric" && decimal(value as string).eq(stored as string);
}

/**
 * Compares a read model whose key is `seq` with its events, a page at a time. A stored row already shows what later
 * events will do to it, so only the rows that differ so far are held.
 */
export class TableCheck {
  private readonly columns: Record<string, PgColumn> & Record<"desk" | "seq", PgColumn>;
  private readonly unsettled = new Map<number, { stored?: Row; rebuilt?: Row }>();
  private through = Number.MIN_SAFE_INTEGER;

  constructor(
    private readonly tx: Transaction,
    private readonly desk: DeskKey,
    private readonly noun: string,
    private readonly model: ReadModel,
  ) {
    this.columns = getTableColumns(model.table) as typeof this.columns;
  }

  async take(events: readonly DeskEvent[], through: number): Promise<void> {
    const { inserted, updated } = new TableChanges([this.model], this.desk.id).add(events).to(this.model);
    const touched = [...inserted.keys(), ...updated.keys()] as number[];
    const earlier = `{${touched.filter((seq) => seq <= this.through)}}`;
    const rows = await Promise.all([
      this.read(between(this.columns.seq, this.through + 1, through)),
      this.read(sql`${this.columns.seq} = any(${earlier}::bigint[])`),
    ]);
    const storedRows = new Map(rows.flat().map((row) => [row.seq as number, row]));

    for (const seq of new Set([...touched, ...storedRows.keys()])) {
      const stored = storedRows.get(seq);
      const before = seq > this.through ? undefined : (this.unsettled.get(seq) ?? { rebuilt: stored }).rebuilt;
      const rebuilt = (inserted.get(seq) as Row | undefined) ?? (before && { ...before, ...updated.get(seq) });
      if (this.changedColumn(stored, rebuilt) === undefined) this.unsettled.delete(seq);
      else this.unsettled.set(seq, { stored, rebuilt });
    }
    this.through = through;
    if (this.unsettled.size > MAX_UNSETTLED) this.assertSettled();
  }

  async finish(): Promise<void> {
    await this.take([], Number.MAX_SAFE_INTEGER);
    this.assertSettled();
  }

  private assertSettled(): void {
    for (const [seq, { stored, rebuilt }] of this.unsettled) {
      const name = this.changedColumn(stored, rebuilt);
      const shown = (row?: Row): unknown => (name ? { [name]: row?.[name] ?? null } : row);
      assertAgree(`${this.noun} ${formatId(this.desk.name, seq)}`, shown(stored), shown(rebuilt));
    }
  }

  /** Empty if one of the two is missing. */
  private changedColumn(stored?: Row, rebuilt?: Row): string | undefined {
    if (!stored || !rebuilt) return stored === rebuilt ? undefined : "";
    for (const name in this.columns) {
      // A change to `undefined` clears a row of the same commit and leaves an older one, so either is right.
      if (rebuilt[name] === undefined && name in rebuilt) continue;
      if (!isStoredAs(this.columns[name] as PgColumn, rebuilt[name] ?? null, stored[name])) return name;
    }
    return undefined;
  }

  private read(condition: SQL): Promise<Row[]> {
    return this.tx
      .select()
      .from(this.model.table)
      .where(and(eq(this.columns.desk, this.desk.id), condition));
  }
}

import { and, eq, getTableColumns } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { insertRows } from "@/db/bulk";
import type { Transaction } from "@/db/client";
import type { DeskEvent, EventType } from "@/server/mesh/event";

type Row<Table extends PgTable> = Table["$inferInsert"];

interface Keying<Table extends PgTable> {
  /** Left out where rows never change. */
  key?: keyof Row<Table> & string;
  /** For a table in which a row may already exist. */
  replaces?: boolean;
}

type Handler<Table extends PgTable, Payload = unknown> = (rows: Rows<Table>, event: DeskEvent<Payload>) => void;

/** A table that lists and charts read. It follows from the events, and is written in their transaction, beside the others. */
export interface ReadModel {
  table: PgTable;
  key?: string;
  replaces?: boolean;
  /** By an event type's name, or `*` for every event. */
  handlers: ReadonlyMap<string, Handler<PgTable>>;
}

/** A batch's changes to one table. A row that is made and changed in the same batch is written once. */
export class Rows<Table extends PgTable = PgTable> {
  readonly inserted = new Map<unknown, Row<Table>>();
  readonly updated = new Map<unknown, Partial<Row<Table>>>();

  constructor(
    private readonly model: ReadModel,
    private readonly desk: number,
  ) {}

  insert(row: Omit<Row<Table>, "desk">): void {
    const { key } = this.model;
    const whole = { desk: this.desk, ...row } as Row<Table>;
    this.inserted.set(key ? whole[key as keyof Row<Table>] : this.inserted.size, whole);
  }

  update(key: string | number | null, changes: Partial<Row<Table>>): void {
    if (key === null) return;
    const row = this.inserted.get(key);
    if (row) Object.assign(row, changes);
    else this.updated.set(key, { ...this.updated.get(key), ...changes });
  }

  async write(tx: Transaction): Promise<void> {
    const { table, key = "", replaces } = this.model;
    const columns: Record<string, PgColumn> = getTableColumns(table);
    await Promise.all([
      insertRows(tx, table, [...this.inserted.values()], replaces ? ["desk", key] : undefined),
      ...[...this.updated].map(([id, changes]) =>
        tx
          .update(table)
          .set(changes)
          .where(and(eq(columns.desk as PgColumn, this.desk), eq(columns[key] as PgColumn, id)))
          .prepare("update-row")
          .execute(),
      ),
    ]);
  }
}

export function defineReadModel<Table extends PgTable>(
  table: Table,
  keying: Keying<Table>,
  declare: (on: <Payload>(type: EventType<Payload> | "*", handle: Handler<Table, Payload>) => void) => void,
): ReadModel {
  const handlers = new Map<string, Handler<PgTable>>();
  declare((type, handle) => handlers.set(type === "*" ? type : type.name, handle as Handler<PgTable>));
  return { ...keying, table, handlers };
}

import { and, eq, getTableColumns } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { insertRows } from "@/db/bulk";
import type { Transaction } from "@/db/client";
import type { DeskEvent, EventType } from "@/server/mesh/event";

type Row<Table extends PgTable> = Table["$inferInsert"];

/** A batch's changes to one table. A row that is made and changed in the same batch is written once. */
class Rows<Table extends PgTable> {
  readonly inserted = new Map<unknown, Row<Table>>();
  readonly updated = new Map<unknown, Partial<Row<Table>>>();

  constructor(
    private readonly table: Table,
    private readonly key: keyof Row<Table> & string,
    private readonly desk: number,
  ) {}

  insert(row: Omit<Row<Table>, "desk">): void {
    const whole = { desk: this.desk, ...row } as Row<Table>;
    this.inserted.set(whole[this.key], whole);
  }

  update(key: string | number | null, changes: Partial<Row<Table>>): void {
    if (key === null) return;
    const row = this.inserted.get(key);
    if (row) Object.assign(row, changes);
    else this.updated.set(key, { ...this.updated.get(key), ...changes });
  }

  async write(tx: Transaction, replaces: boolean): Promise<void> {
    const columns: Record<string, PgColumn> = getTableColumns(this.table);
    const matching = (key: unknown): ReturnType<typeof and> =>
      and(eq(columns.desk as PgColumn, this.desk), eq(columns[this.key] as PgColumn, key));
    await Promise.all([
      insertRows(tx, this.table, [...this.inserted.values()], replaces ? ["desk", this.key] : undefined),
      ...[...this.updated].map(([key, changes]) =>
        tx
          .update(this.table)
          .set(changes as never)
          .where(matching(key))
          .prepare("update-row")
          .execute(),
      ),
    ]);
  }
}

type Handler<Table extends PgTable> = (rows: Rows<Table>, event: DeskEvent) => void;

/** A table that lists and charts read. It follows from the events, and is written in their transaction, beside the others. */
export interface ReadModel {
  write(tx: Transaction, desk: number, events: readonly DeskEvent[]): Promise<void>;
}

export interface DeclaredModel extends ReadModel {
  table: PgTable;
  /** What these events do to its rows, by key. */
  changes(desk: number, events: readonly DeskEvent[]): Record<"inserted" | "updated", ReadonlyMap<unknown, object>>;
}

export function defineReadModel<Table extends PgTable>(
  table: Table,
  /** `replaces` is for a table in which a row may already exist. */
  { key, replaces = false }: { key: keyof Row<Table> & string; replaces?: boolean },
  declare: (
    on: <Payload>(
      type: EventType<Payload> | "*",
      handle: (rows: Rows<Table>, event: DeskEvent<Payload>) => void,
    ) => void,
  ) => void,
): DeclaredModel {
  const handlers = new Map<string, Handler<Table>>();
  declare((type, handle) => handlers.set(type === "*" ? type : type.name, handle as Handler<Table>));
  const onEvery = handlers.get("*");
  function changes(desk: number, events: readonly DeskEvent[]): Rows<Table> {
    const rows = new Rows(table, key, desk);
    for (const event of events) {
      if (event.hypothetical) continue;
      onEvery?.(rows, event);
      handlers.get(event.type)?.(rows, event);
    }
    return rows;
  }
  return { table, changes, write: (tx, desk, events) => changes(desk, events).write(tx, replaces) };
}

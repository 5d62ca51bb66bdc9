import type { Writable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import { getTableColumns, getTableName } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Sql } from "postgres";
import type { Transaction } from "./client";

const SPECIAL = /[\\\t\n\r\0]/g;
/** Postgres text cannot hold NUL at all. */
const ESCAPES: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r", "\0": "" };

function cellWriter(column: PgColumn): (value: unknown) => string {
  if (column.getSQLType() === "bytea") return (hex) => `\\\\x${hex}`;
  if (column.getSQLType() === "integer[]") return (numbers) => `{${numbers}}`;
  if (column.dataType === "number" || column.dataType === "boolean") return String;
  return (value) => String(column.mapToDriverValue(value)).replace(SPECIAL, (found) => ESCAPES[found] as string);
}

function textOf(table: PgTable, rows: readonly object[]): string {
  const columns = Object.entries(getTableColumns(table)).map(([key, column]) => ({ key, write: cellWriter(column) }));
  let text = "";
  for (const row of rows as readonly Record<string, unknown>[]) {
    let separator = "";
    for (const { key, write } of columns) {
      const value = row[key];
      text += separator + (value === null || value === undefined ? "\\N" : write(value));
      separator = "\t";
    }
    text += "\n";
  }
  return text;
}

function openCopy(tx: Transaction, table: PgTable): Promise<Writable> {
  const names = Object.keys(getTableColumns(table))
    .map((key) => `"${toSnakeCase(key)}"`)
    .join(",");
  // Drizzle has no COPY, so this goes to the driver's connection that holds the transaction.
  const { client } = tx._.session as unknown as { client: Sql };
  return client.unsafe(`copy "${getTableName(table)}" (${names}) from stdin`).writable();
}

/** Bulk insert by COPY, which costs a fraction of an INSERT with as many rows. Column defaults do not apply. */
export async function copyInto<Table extends PgTable>(
  tx: Transaction,
  table: Table,
  rows: readonly Table["$inferInsert"][],
): Promise<void> {
  if (rows.length === 0) return;
  const text = textOf(table, rows);
  await finished((await openCopy(tx, table)).end(text));
}

/** The same for more rows than should be in memory at once. A batch is made only when the database is ready for it. */
export async function copyBatches<Table extends PgTable>(
  tx: Transaction,
  table: Table,
  batches: Iterable<Table["$inferInsert"][]>,
): Promise<void> {
  await pipeline(
    function* () {
      for (const rows of batches) yield textOf(table, rows);
    },
    await openCopy(tx, table),
  );
}

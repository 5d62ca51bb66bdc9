import { finished, pipeline } from "node:stream/promises";
import { getTableColumns, getTableName } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { memoize } from "@/server/platform/memoize";
import { driverOf, type Transaction } from "./client";

// Many rows at once, for a fraction of what Drizzle's INSERT costs. Column defaults do not apply.

interface Column {
  key: string;
  name: string;
  type: string;
  /** Its values are digits and punctuation, which need no escaping. */
  isPlain: boolean;
  textOf(value: unknown): string;
}

type Fields = Record<string, unknown>;

/** Postgres text cannot hold NUL at all. */
const COPY_ESCAPES: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r", "\0": "" };
const COPY_SPECIAL = /[\\\t\n\r\0]/g;
const ARRAY_ESCAPES: Record<string, string> = { "\\": "\\\\", '"': '\\"', "\0": "" };
const ARRAY_SPECIAL = /[\\"\0]/g;

/** `String` caches a fraction's text in the old heap, where a million prices leave 90 MB of garbage. */
function scalarText(value: unknown): string {
  return Number.isFinite(value) && !Number.isInteger(value) ? JSON.stringify(value) : String(value);
}

function describe([key, column]: [string, PgColumn]): Column {
  const type = column.getSQLType();
  const plain = { key, name: `"${toSnakeCase(key)}"`, type, isPlain: true };
  // Escaped already, in the one way that COPY and arrays share.
  if (type === "bytea") return { ...plain, textOf: (hex) => `\\\\x${hex}` };
  if (type === "integer[]") return { ...plain, textOf: (numbers) => `{${numbers}}` };
  if (column.dataType === "number" || column.dataType === "boolean") return { ...plain, textOf: scalarText };
  return { ...plain, isPlain: false, textOf: (value) => String(column.mapToDriverValue(value)) };
}

const columnsOf = memoize((table: PgTable) => Object.entries(getTableColumns(table)).map(describe));

const escapeForCopy = (found: string): string => COPY_ESCAPES[found] as string;
const escapeForArray = (found: string): string => ARRAY_ESCAPES[found] as string;

function copyText(columns: readonly Column[], rows: readonly Fields[]): string {
  let text = "";
  for (const row of rows) {
    let separator = "";
    for (const { key, isPlain, textOf } of columns) {
      const value = row[key] ?? null;
      const cell =
        value === null ? "\\N" : isPlain ? textOf(value) : textOf(value).replace(COPY_SPECIAL, escapeForCopy);
      text += separator + cell;
      separator = "\t";
    }
    text += "\n";
  }
  return text;
}

function arrayText({ key, isPlain, textOf }: Column, rows: readonly Fields[]): string {
  const cells = rows.map((row) => {
    const value = row[key] ?? null;
    if (value === null) return "NULL";
    return `"${isPlain ? textOf(value) : textOf(value).replace(ARRAY_SPECIAL, escapeForArray)}"`;
  });
  return `{${cells}}`;
}

/**
 * One prepared statement, which unlike COPY can share a round trip with others. A row takes the place of one that has
 * the same values in `replacing`, a unique key.
 */
export async function insertRows<Table extends PgTable>(
  tx: Transaction,
  table: Table,
  rows: readonly Table["$inferInsert"][],
  replacing?: readonly string[],
): Promise<void> {
  if (rows.length === 0) return;
  const columns = columnsOf(table);
  const names = columns.map(({ name }) => name);
  const arrays = columns.map((_, place) => `$${place + 1}::text::text[]`);
  const casts = columns.map(({ name, type }) => `${name}::${type}`);
  const onConflict = replacing
    ? `on conflict (${replacing.map(toSnakeCase)}) do update set (${names}) = row(${names.map((name) => `excluded.${name}`)})`
    : "";
  await driverOf(tx).unsafe(
    `insert into "${getTableName(table)}" (${names}) select ${casts} from unnest(${arrays}) as given(${names}) ${onConflict}`,
    columns.map((column) => arrayText(column, rows)),
    { prepare: true },
  );
}

/**
 * COPY, for more rows than should be in memory at once: a batch is made only when the database is ready for it.
 * `next` may send the transaction's next statements, which then follow the last row without a round trip.
 */
export async function copyBatches<Table extends PgTable>(
  tx: Transaction,
  table: Table,
  batches: Iterable<readonly Table["$inferInsert"][]>,
  next?: () => Promise<unknown>,
): Promise<void> {
  const columns = columnsOf(table);
  const copy = await driverOf(tx)
    .unsafe(`copy "${getTableName(table)}" (${columns.map(({ name }) => name)}) from stdin`)
    .writable();
  function* texts(): Generator<string> {
    for (const rows of batches) yield copyText(columns, rows);
  }
  try {
    await pipeline(texts, copy, { end: false });
    // While a write waits for the socket, `end` leaves the COPY open, and the driver would refuse `next`.
    if (copy.writableLength > 0) await Promise.race([new Promise((sent) => copy.write("", sent)), finished(copy)]);
  } catch (error) {
    copy.destroy();
    throw error;
  }
  await Promise.all([finished(copy.end()), next?.()]);
}

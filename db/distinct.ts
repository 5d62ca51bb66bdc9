import { type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Database } from "./client";

/** The texts in a column, in order and without the empty one. It steps through an index, at one look-up a value. */
export async function distinctValues(
  db: Database,
  column: PgColumn,
  where: SQL | undefined,
  limit: number,
): Promise<string[]> {
  const next = (after: SQL): SQL =>
    sql`(select ${column} from ${column.table} where ${where} and ${column} > ${after} order by 1 limit 1)`;
  const rows = await db.execute<{ value: string }>(sql`
    with recursive found(value) as (
      select ${next(sql`''`)} union all select ${next(sql`found.value`)} from found where value is not null
    )
    select value from found where value is not null limit ${limit}`);
  return rows.map(({ value }) => value);
}

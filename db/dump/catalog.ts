import { sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { knownMigrations } from "@/db/migrate";

/** What a dump holds of one table. Names come from the catalog, quoted where they need it. */
export interface Table {
  name: string;
  columns: string;
  filter?: string;
}

/** Only what a job was sent with. One that was running is thus loaded as waiting, whatever pg-boss's version. */
export const WAITING_JOBS: Table = {
  name: "countersign_jobs.job",
  columns: "id, name, data, retry_limit, retry_delay, retry_backoff, start_after, created_on",
  filter: "state in ('created', 'retry', 'active')",
};

const MOVE_WAITING_JOBS = 1799406971004;

/** A dump migrates nothing, so it must find the jobs where the database's own version keeps them. */
export function jobsSchemaAt(migrations: readonly number[]): string {
  return migrations.includes(MOVE_WAITING_JOBS) ? "countersign_jobs" : "pgboss";
}

/** The database may hold others' tables too. */
function createdNames(): string[] {
  const text = knownMigrations()
    .flatMap((migration) => migration.sql)
    .join("\n");
  const found = text.matchAll(/\b(?:TABLE|FUNCTION|RENAME TO) (?:IF NOT EXISTS )?(?:"?public"?\.)?"?(\w+)/gi);
  return [...found].map(([, name]) => name as string);
}

export async function ownTables(db: Database | Transaction): Promise<Table[]> {
  return db.execute<{ name: string; columns: string }>(sql`
    select quote_ident(relname) as name, string_agg(quote_ident(attname), ', ' order by attname) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = current_schema()::regnamespace and relkind in ('r', 'p') and not relispartition
      and relname in ${createdNames()} and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname order by relname`);
}

export async function ownFunctions(tx: Transaction): Promise<string[]> {
  const rows = await tx.execute<{ name: string }>(sql`
    select oid::regprocedure::text as name from pg_proc
    where pronamespace = current_schema()::regnamespace and proname in ${createdNames()}`);
  return rows.map(({ name }) => name);
}

/** Each sequence that numbers rows of these tables, with its last value. Null if it has given none. */
export async function sequencesOf(tx: Transaction, tables: readonly Table[]): Promise<Record<string, string | null>> {
  const rows = await tx.execute<{ name: string; last: string | null }>(sql`
    select objid::regclass::text as name, pg_sequence_last_value(objid)::text as last
    from pg_depend join pg_sequence on seqrelid = objid and classid = 'pg_class'::regclass
    where refobjid::regclass::text in ${tables.map(({ name }) => name)} and refclassid = 'pg_class'::regclass`);
  return Object.fromEntries(rows.map(({ name, last }) => [name, last]));
}

/** Text that every server reads alike, and no limit that is meant for short work. */
export async function prepareToCopy(tx: Transaction): Promise<void> {
  await tx.execute(sql`
    select set_config(name, value, true) from (values
      ('datestyle', 'ISO'), ('intervalstyle', 'postgres'), ('extra_float_digits', '3'), ('bytea_output', 'hex'),
      ('statement_timeout', '0'), ('idle_in_transaction_session_timeout', '0'), ('transaction_timeout', '0')
    ) wanted (name, value) where name in (select lower(name) from pg_settings)`);
}

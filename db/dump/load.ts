import { pipeline } from "node:stream/promises";
import { getTableName, sql } from "drizzle-orm";
import { type Database, driverOf, type Transaction } from "@/db/client";
import { ensureQueue, installJobQueue } from "@/db/job-queue";
import { appliedMigrations, lockSchema, migrate } from "@/db/migrate";
import { keyFingerprint } from "@/db/schema/keys";
import { CountersignError } from "@/server/platform/errors";
import { ownFunctions, ownTables, prepareToCopy, sequencesOf, type Table, WAITING_JOBS } from "./catalog";
import type { Outline } from "./dump";

type RowsOf = (table: string) => AsyncIterable<Buffer>;

/** Any command makes the tables and the fingerprint, so those alone are no install. */
export async function assertVacant(db: Database | Transaction): Promise<void> {
  for (const { name } of await ownTables(db)) {
    if (name === getTableName(keyFingerprint)) continue;
    if ((await db.execute(sql.raw(`select from ${name} limit 1`))).length === 0) continue;
    throw new CountersignError(
      "conflict",
      `This database is in use (its table ${name} has rows), and a restore never overwrites one. Set COUNTERSIGN_HOME to a new folder, or DATABASE_URL to an empty database.`,
    );
  }
}

async function dropUnusedSchema(tx: Transaction): Promise<void> {
  if ((await appliedMigrations(tx)).length === 0) return;
  const tables = ["drizzle.countersign", ...(await ownTables(tx)).map(({ name }) => name)];
  await tx.execute(sql.raw(`lock table ${tables}`));
  await assertVacant(tx);
  await tx.execute(sql.raw(`drop table ${tables}`));
  for (const name of await ownFunctions(tx)) await tx.execute(sql.raw(`drop function ${name}`));
}

/** Rows come in any order and set nothing off. An index is also built faster at the end than row by row. */
async function withoutChecks(tx: Transaction, tables: readonly Table[], work: () => Promise<void>): Promise<void> {
  const names = tables.map(({ name }) => name);
  const steps = await tx.execute<{ off: string; on: string }>(sql`
    select 1 as turn, format('alter table %s drop constraint %I', conrelid::regclass, conname) as off,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as on
    from pg_constraint where contype = 'f' and conrelid::regclass::text in ${names}
    union all
    select 2, format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    from pg_index join pg_class on oid = indexrelid
    where not indisunique and relkind = 'i' and indrelid::regclass::text in ${names}
    union all
    select 3, format('alter table %s disable trigger user', oid::regclass), format('alter table %s enable trigger user', oid::regclass)
    from pg_class where relhastriggers and oid::regclass::text in ${names}
    order by turn`);
  for (const step of steps) await tx.execute(sql.raw(step.off));
  await work();
  for (const step of steps.reverse()) await tx.execute(sql.raw(step.on));
}

async function fill(tx: Transaction, { sequences, queues }: Outline, rowsOf: RowsOf): Promise<void> {
  const tables = await ownTables(tx);
  for (const queue of queues) await ensureQueue(tx, queue);
  // Dropping an install's tables leaves its jobs, which are in pg-boss's schema.
  await tx.execute(sql`delete from countersign_jobs.job`);
  await withoutChecks(tx, tables, async () => {
    for (const { name, columns } of [...tables, WAITING_JOBS]) {
      const copy = driverOf(tx).unsafe(`copy ${name} (${columns}) from stdin with (header match)`);
      await pipeline(rowsOf(name), await copy.writable());
    }
  });
  for (const name of Object.keys(await sequencesOf(tx, tables)))
    await tx.execute(sql`select setval(${name}, ${sequences[name] ?? null})`);
  await tx.execute(sql.raw(`analyze ${tables.map(({ name }) => name)}`));
}

/**
 * Builds the schema as it was at the dump, loads it, migrates it and runs `finish`, all in one transaction. To `finish`,
 * that transaction is the database, and any that it opens is a savepoint. `connection` is a pool of one.
 */
export async function loadDump<T>(
  connection: Database,
  outline: Outline,
  rowsOf: RowsOf,
  finish: (db: Database) => Promise<T>,
): Promise<T> {
  await lockSchema(connection);
  await assertVacant(connection);
  await installJobQueue(connection);
  return connection.transaction(async (tx) => {
    await prepareToCopy(tx);
    await dropUnusedSchema(tx);
    await migrate(tx, Math.max(...outline.migrations));
    await fill(tx, outline, rowsOf);
    await migrate(tx);
    return finish(Object.assign(tx, { $client: connection.$client }));
  });
}

import { join } from "node:path";
import { sql } from "drizzle-orm";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { CountersignError } from "@/server/platform/errors";
import { projectRoot } from "@/server/platform/project-root";
import type { Database, Transaction } from "./client";

/** Read once, since an upgrade can replace the files under a running process. */
let migrationFiles: MigrationMeta[] | undefined;

/** Oldest first. A migration's id is the time at which it was made, `folderMillis`. */
export function knownMigrations(): MigrationMeta[] {
  migrationFiles ??= readMigrationFiles({ migrationsFolder: join(projectRoot(), "db", "migrations") });
  return migrationFiles;
}

export function knowsAll(ids: readonly number[]): boolean {
  const known = knownMigrations().map(({ folderMillis }) => folderMillis);
  return ids.every((id) => known.includes(id));
}

/** Throws if a later version has migrated the database. */
export async function appliedMigrations(db: Database | Transaction): Promise<number[]> {
  const [table] = await db.execute(sql`select to_regclass('drizzle.countersign') as name`);
  const rows = table?.name ? await db.execute(sql`select created_at from drizzle.countersign order by 1`) : [];
  const applied = rows.map((row) => Number(row.created_at));
  if (knowsAll(applied)) return applied;
  throw new CountersignError(
    "unavailable",
    "The database holds a migration that this version of Countersign does not know. Upgrade Countersign to open it.",
  );
}

/** Keeps every other process from opening the database. `connection` is a pool of one, and ending it frees the lock. */
export async function lockSchema(connection: Database): Promise<void> {
  await connection.execute(sql`select pg_advisory_lock(hashtext('countersign'), hashtext('migrations'))`);
}

/** Drizzle's own migrator can neither stop at a version nor join a transaction, and a restore needs both. */
export async function migrate(tx: Transaction, through = Infinity): Promise<void> {
  const applied = await appliedMigrations(tx);
  if (applied.length === 0) {
    await tx.execute(sql`create schema if not exists drizzle`);
    await tx.execute(
      sql`create table if not exists drizzle.countersign (id serial primary key, hash text not null, created_at bigint)`,
    );
  }
  for (const { folderMillis: id, hash, sql: statements } of knownMigrations()) {
    if (id > through || applied.includes(id)) continue;
    for (const statement of statements) await tx.execute(sql.raw(statement));
    await tx.execute(sql`insert into drizzle.countersign (hash, created_at) values (${hash}, ${id})`);
  }
}

/** Brings the schema up to date, whole or not at all. */
export async function applyMigrations(connection: Database): Promise<void> {
  await lockSchema(connection);
  if ((await appliedMigrations(connection)).length === knownMigrations().length) return;
  // First, since a start that is cut short comes here again only while a migration is missing.
  const { installJobQueue } = await import("./job-queue");
  await installJobQueue(connection);
  await connection.transaction((tx) => migrate(tx));
}

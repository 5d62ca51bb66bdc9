import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import type { Sql } from "postgres";
import { CountersignError } from "@/server/platform/errors";
import { projectRoot } from "@/server/platform/project-root";
import { wrap } from "./client";

/** Applies the committed migrations. `connection` is a pool of one that the caller ends, which frees the lock. */
export async function applyMigrations(connection: Sql): Promise<void> {
  const config = { migrationsFolder: join(projectRoot(), "db", "migrations"), migrationsTable: "countersign" };
  const known = readMigrationFiles(config).map((migration) => migration.folderMillis);

  await connection`select pg_advisory_lock(hashtext('countersign'), hashtext('migrations'))`;
  const applied = await appliedMigrations(connection);
  if (applied.some((madeAt) => !known.includes(madeAt))) {
    throw new CountersignError(
      "unavailable",
      "The database holds a migration that this version of Countersign does not know. Upgrade Countersign to open it.",
    );
  }
  if (applied.length === known.length) return;
  await migrate(wrap(connection), config);
  const { installJobQueue } = await import("./job-queue");
  await installJobQueue(wrap(connection));
}

async function appliedMigrations(connection: Sql): Promise<number[]> {
  const [table] = await connection`select to_regclass('drizzle.countersign') as name`;
  if (!table?.name) return [];
  const rows = await connection`select created_at from drizzle.countersign`;
  return rows.map((row) => Number(row.created_at));
}

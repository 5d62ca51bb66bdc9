import { randomUUID } from "node:crypto";
import postgres, { type Sql } from "postgres";
import type { Database } from "@/db/client";
import { closeDatabase, openDatabase } from "@/db/connect";
import { startCluster } from "@/db/local/cluster";
import { required } from "@/server/platform/errors";

const TEMPLATE = "migrated";

export interface TestDatabase {
  db: Database;
  /** Works as DATABASE_URL for a child process. */
  url: string;
  drop(): Promise<void>;
}

/** A fresh, migrated database in the run's throwaway cluster, or a copy of one that has been closed. */
export async function testDatabase(original?: TestDatabase): Promise<TestDatabase> {
  const { url, drop } = await cloneDatabase(original?.db.$client.options.database ?? TEMPLATE);
  const db = await openDatabase(url);
  return {
    db,
    url,
    async drop() {
      await closeDatabase(db);
      await drop();
    },
  };
}

/** A database with no tables at all. */
export function emptyDatabase() {
  return cloneDatabase("template0");
}

async function cloneDatabase(template: string) {
  const cluster = await startCluster(required(process.env.COUNTERSIGN_TEST_CLUSTER, "vitest's global setup"));
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await asAdmin(cluster, async (sql) => {
    await prepareTemplate(sql, cluster);
    await sql`create database ${sql(name)} template ${sql(template)}`;
  });
  return {
    url: withName(cluster, name),
    drop: () => asAdmin(cluster, (sql) => sql`drop database if exists ${sql(name)} with (force)`),
  };
}

async function prepareTemplate(sql: Sql, cluster: string) {
  await sql`select pg_advisory_lock(1)`;
  const found = await sql`select from pg_database where datname = ${TEMPLATE}`;
  if (found.length === 0) {
    await sql`create database ${sql(TEMPLATE)}`;
    await closeDatabase(await openDatabase(withName(cluster, TEMPLATE)));
  }
  await sql`select pg_advisory_unlock(1)`;
}

async function asAdmin(cluster: string, work: (sql: Sql) => Promise<unknown>) {
  const sql = postgres(cluster, { max: 1, onnotice: () => {} });
  try {
    await work(sql);
  } finally {
    await sql.end();
  }
}

function withName(cluster: string, database: string) {
  return cluster.replace("/postgres?", `/${database}?`);
}

import { sql } from "drizzle-orm";
import { type Database, driverOf, type Transaction } from "@/db/client";
import { appliedMigrations } from "@/db/migrate";
import { CountersignError } from "@/server/platform/errors";
import { jobsSchemaAt, ownTables, prepareToCopy, sequencesOf, type Table, WAITING_JOBS } from "./catalog";

/** The driver gives one row at a time, and compressing them singly takes five times as long. */
const CHUNK_BYTES = 256 * 1024;

/** What it takes, besides the rows, to build a database again. */
export interface Outline {
  migrations: number[];
  sequences: Record<string, string | null>;
  queues: string[];
}

interface Dump extends Outline {
  /** Each table as COPY's text, under a line of column names. Read them one after the other. */
  tables: Record<string, AsyncIterable<Buffer>>;
}

async function* rowsOf(tx: Transaction, { name, columns, filter = "true" }: Table): AsyncGenerator<Buffer> {
  const statement = `copy (select ${columns} from ${name} where ${filter}) to stdout with (header)`;
  const rows: Buffer[] = [];
  let bytes = 0;
  for await (const row of await driverOf(tx).unsafe(statement).readable()) {
    rows.push(row);
    bytes += row.length;
    if (bytes < CHUNK_BYTES) continue;
    yield Buffer.concat(rows.splice(0));
    bytes = 0;
  }
  yield Buffer.concat(rows);
}

/** Hands `work` the database as of one moment, at whatever version it has. Writers go on, and a migration waits. */
export async function withDump<T>(db: Database, work: (dump: Dump, tx: Transaction) => Promise<T>): Promise<T> {
  const migrations = await appliedMigrations(db);
  const own = await ownTables(db);
  return db.transaction(
    async (tx) => {
      // Before the first query fixes the snapshot, in which a table that is rewritten later would look empty.
      await tx.execute(sql.raw(`lock table ${own.map(({ name }) => name)} in access share mode`));
      await prepareToCopy(tx);
      if ((await appliedMigrations(tx)).length !== migrations.length)
        throw new CountersignError("unavailable", "The database was being upgraded. Try again.");
      const jobs = jobsSchemaAt(migrations);
      const queues = await tx.execute<{ name: string }>(`select name from ${jobs}.queue order by name`);
      const tables = Object.fromEntries(own.map((table) => [table.name, rowsOf(tx, table)]));
      tables[WAITING_JOBS.name] = rowsOf(tx, { ...WAITING_JOBS, name: `${jobs}.job` });
      return work(
        { migrations, sequences: await sequencesOf(tx, own), queues: queues.map(({ name }) => name), tables },
        tx,
      );
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

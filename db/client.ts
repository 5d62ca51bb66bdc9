import { drizzle, type PostgresJsDatabase } from "drizzle-orm/postgres-js";
import postgres, { type Sql } from "postgres";

export type Database = PostgresJsDatabase & { $client: Sql };
export type Transaction = Parameters<Parameters<Database["transaction"]>[0]>[0];

export function wrap(client: Sql): Database {
  return drizzle({ client, casing: "snake_case" });
}

/** One more connection to the same database, never recycled, so that it can hold a session's locks. */
export function ownConnection(db: Database): Database {
  return wrap(postgres({ ...db.$client.options, max: 1, max_lifetime: null, idle_timeout: 0 } as never));
}

/** The driver's connection that holds a transaction, for what Drizzle lacks: COPY, and prepared raw statements. */
export function driverOf(tx: Transaction): Sql {
  return (tx._.session as unknown as { client: Sql }).client;
}

import { drizzle, type PostgresJsDatabase } from "drizzle-orm/postgres-js";
import postgres, { type Sql } from "postgres";

export type Database = PostgresJsDatabase & { $client: Sql };
export type Transaction = Parameters<Parameters<Database["transaction"]>[0]>[0];

export function wrap(client: Sql): Database {
  return drizzle({ client, casing: "snake_case" });
}

/** One more connection to the same database, never recycled, so that it can hold a session's locks. */
export function ownConnection(db: Database, onclose?: () => void): Database {
  return wrap(postgres({ ...db.$client.options, max: 1, max_lifetime: null, idle_timeout: 0, onclose } as never));
}

export interface Session {
  db: Database;
  /** Aborts when the session is over, and its locks with it. */
  ended: AbortSignal;
  end(): Promise<void>;
}

/** A connection that is not made again once it breaks, so that nothing goes on as if it still held its locks. */
export function openSession(db: Database): Session {
  const over = new AbortController();
  const end = (): Promise<void> => {
    over.abort();
    return own.$client.end({ timeout: 0 });
  };
  const own = ownConnection(db, end);
  return { db: own, ended: over.signal, end };
}

/** The driver's connection that holds a transaction, for what Drizzle lacks: COPY, and prepared raw statements. */
export function driverOf(tx: Database | Transaction): Sql {
  return (tx._.session as unknown as { client: Sql }).client;
}

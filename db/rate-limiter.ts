import { getTableName, type Table } from "drizzle-orm";
import { RateLimiterPostgres } from "rate-limiter-flexible";
import type { Database } from "./client";

/** Counts in `table`, so that the limit holds over all processes. */
export function rateLimiter(db: Database, table: Table, points: number, seconds: number): RateLimiterPostgres {
  return new RateLimiterPostgres({
    points,
    duration: seconds,
    storeType: "pool",
    storeClient: {
      async query({ text, values }: { text: string; values: (string | number)[] }) {
        const rows = await db.$client.unsafe(text, values);
        return { rows, rowCount: rows.count };
      },
    },
    tableName: getTableName(table),
    tableCreated: true,
    clearExpiredByTimeout: false,
  });
}

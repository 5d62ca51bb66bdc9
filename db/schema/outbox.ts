import { integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** Committed events that a subscriber outside the process has not yet acknowledged. */
export const outbox = pgTable(
  "outbox",
  {
    desk: integer().notNull(),
    seq: int8().notNull(),
    agent: text().notNull(),
    subscription: integer().notNull(),
    attempts: json().$type<{ at: number; error: string }[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq, table.agent, table.subscription] })],
);

import { integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

export const deadLetters = pgTable(
  "dead_letters",
  {
    desk: integer().notNull(),
    seq: int8().notNull(),
    decision: int8(),
    agent: text().notNull(),
    /** The events that were not delivered. */
    events: json().$type<number[]>().notNull(),
    attempts: json().$type<{ at: number; error: string }[]>().notNull(),
    resentAt: int8(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

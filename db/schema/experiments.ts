import { integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

export const experiments = pgTable(
  "experiments",
  {
    desk: integer().notNull(),
    seq: int8().notNull(),
    time: int8().notNull(),
    /** What was fixed at the start. */
    plan: json().notNull(),
    state: text().notNull(),
    days: integer().notNull(),
    forecasts: integer().notNull(),
    standings: json().$type<{ id: string; evidence: number; advantage: number }[]>().notNull(),
    abandoned: json().$type<string[]>().notNull(),
    winner: text(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

import { date, integer, json, numeric, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** The attribution graph, each time that it was updated. */
export const attributions = pgTable(
  "attributions",
  { desk: integer().notNull(), seq: int8().notNull(), time: int8().notNull(), graph: json().notNull() },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

export const closedTrades = pgTable(
  "closed_trades",
  {
    desk: integer().notNull(),
    seq: int8().notNull(),
    /** The decision that sold the last share. */
    decision: int8().notNull(),
    symbol: text().notNull(),
    openedOn: date().notNull(),
    closedOn: date().notNull(),
    profit: numeric().notNull(),
    bySignal: json().$type<Record<string, string>>().notNull(),
    unexplained: numeric().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

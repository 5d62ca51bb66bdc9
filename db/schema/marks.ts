import { date, doublePrecision, integer, numeric, pgTable, primaryKey } from "drizzle-orm/pg-core";

/** The account at each close. */
export const marks = pgTable(
  "marks",
  {
    desk: integer().notNull(),
    date: date().notNull(),
    nav: numeric().notNull(),
    cash: numeric().notNull(),
    /** What 1 put into the benchmark at the desk's first close is worth. */
    benchmark: doublePrecision().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.date] })],
);

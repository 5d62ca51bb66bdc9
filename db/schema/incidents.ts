import { integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

export const incidents = pgTable(
  "incidents",
  {
    desk: integer().notNull(),
    seq: int8().notNull(),
    decision: int8(),
    title: text().notNull(),
    detail: text().notNull(),
    raisedAt: int8().notNull(),
    acknowledgedAt: int8(),
    /** When a person said that it is dealt with. The install's log says who. */
    closedAt: int8(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

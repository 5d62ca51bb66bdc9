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
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

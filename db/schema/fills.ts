import { date, index, integer, numeric, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

export const fills = pgTable(
  "fills",
  {
    desk: integer().notNull(),
    seq: int8().notNull(),
    decision: int8().notNull(),
    order: int8().notNull(),
    decidedOn: date().notNull(),
    filledOn: date().notNull(),
    symbol: text().notNull(),
    side: text({ enum: ["buy", "sell"] }).notNull(),
    quantity: numeric().notNull(),
    price: numeric().notNull(),
    fee: numeric().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] }), index("fills_by_order").on(table.desk, table.order)],
);

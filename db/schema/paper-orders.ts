import { boolean, date, index, integer, numeric, pgTable, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** The paper broker's own records. */
export const paperOrders = pgTable(
  "paper_orders",
  {
    clientId: text().primaryKey(),
    arrival: int8().generatedAlwaysAsIdentity(),
    desk: integer().notNull(),
    date: date().notNull(),
    symbol: text().notNull(),
    side: text({ enum: ["buy", "sell"] }).notNull(),
    quantity: numeric().notNull(),
    limitPrice: numeric().notNull(),
    cancelled: boolean().notNull().default(false),
  },
  (table) => [index("paper_orders_by_day").on(table.desk, table.date)],
);

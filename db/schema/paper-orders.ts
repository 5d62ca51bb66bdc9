import { boolean, date, index, integer, json, numeric, pgTable, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** Each order as it was handed to a broker, kept outside the desk's commits. On a replay these are the paper broker's own records. */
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

/** The paper broker's own records on a live feed. */
export const paperVenueOrders = pgTable("paper_venue_orders", {
  id: text().primaryKey(),
  /** Null while it is working. */
  ending: json(),
});

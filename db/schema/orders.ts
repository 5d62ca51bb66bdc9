import { isNotNull } from "drizzle-orm";
import { index, integer, numeric, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

export const orders = pgTable(
  "orders",
  {
    desk: integer().notNull(),
    /** Its intent's place in the log. */
    seq: int8().notNull(),
    decision: int8().notNull(),
    time: int8().notNull(),
    agent: text().notNull(),
    symbol: text().notNull(),
    side: text({ enum: ["buy", "sell"] }).notNull(),
    quantity: numeric().notNull(),
    limitPrice: numeric().notNull(),
    /** `waiting`, `stored`, `working` or `unknown` while open, then how it ended. `withdrawn` never reached its saga. */
    state: text().notNull(),
    reason: text(),
    /** The halt that voided it or asked for its cancellation. */
    control: text(),
  },
  (table) => [
    primaryKey({ columns: [table.desk, table.seq] }),
    index("orders_by_control").on(table.control).where(isNotNull(table.control)),
  ],
);

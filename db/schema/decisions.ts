import { boolean, index, integer, pgTable, primaryKey, real, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** One row a decision, so that lists never read events. */
export const decisions = pgTable(
  "decisions",
  {
    seq: int8().notNull(),
    /** On the desk's clock. */
    time: int8().notNull(),
    desk: integer().notNull(),
    bull: real(),
    bear: real(),
    anchor: real(),
    dissent: boolean().notNull(),
    escalated: boolean().notNull(),
    onEarnings: boolean().notNull(),
    onNews: boolean().notNull(),
    symbol: text().notNull(),
    /** Null while it is open. */
    result: text(),
    reason: text(),
    /** These three come from its last intent. */
    agent: text(),
    side: text({ enum: ["buy", "sell"] }),
    quantity: text(),
  },
  (table) => [
    primaryKey({ columns: [table.desk, table.seq] }),
    index("decisions_by_symbol").on(table.desk, table.symbol, table.seq),
    index("decisions_by_result").on(table.desk, table.result, table.seq),
  ],
);

import { boolean, index, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, int8 } from "./columns";

/** One row for each cycle of a trader desk. It is also a decision, whose row says how it ended. */
export const runs = pgTable(
  "runs",
  {
    seq: int8().notNull(),
    /** On the desk's clock. */
    time: int8().notNull(),
    startedAt: instant().notNull(),
    desk: integer().notNull(),
    onDemand: boolean().notNull(),
    /** A model's id, or `rules`. */
    mind: text().notNull(),
    version: text().notNull(),
    researched: boolean().notNull(),
    /** Null until it has chosen. */
    action: text({ enum: ["BUY", "SELL", "HOLD"] }),
    symbol: text(),
    quantity: text(),
    rationale: text(),
    portfolioContext: text(),
    historicalContext: text(),
    researchContext: text(),
    /** Each phase's use of a model, in figures. */
    research: json(),
    decision: json(),
    judge: json(),
  },
  (table) => [
    primaryKey({ columns: [table.desk, table.seq] }),
    index("runs_by_time").on(table.time, table.desk, table.seq),
  ],
);

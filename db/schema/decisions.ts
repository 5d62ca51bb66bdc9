import { sql } from "drizzle-orm";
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
    /** Whether what it ordered, and how it ended, is confidential. */
    confidential: boolean().notNull(),
    /** Set where the instrument was an agent's own pick, and not the trigger's. */
    confidentialSymbol: boolean(),
    /** Whether any of its events is restricted. */
    restricted: boolean().notNull(),
    symbol: text().notNull(),
    /** What was put to a vote or filed. Null if nobody proposed a trade. */
    move: text(),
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
    // A day's decisions share one time, which Postgres stores once. The rest cover only the few rows that match.
    index("decisions_by_time").on(table.desk, table.time),
    index("decisions_proposed").on(table.desk, table.seq).where(sql`${table.move} is not null`),
    index("decisions_with_dissent").on(table.desk, table.seq).where(sql`${table.dissent}`),
    index("decisions_by_agent").on(table.desk, table.agent, table.seq).where(sql`${table.agent} is not null`),
  ],
);

import { integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** Where in a desk's log each version of its policy was loaded. The rules themselves are in that event. */
export const policyLoads = pgTable(
  "policy_loads",
  {
    seq: int8().notNull(),
    /** On the desk's clock. */
    time: int8().notNull(),
    desk: integer().notNull(),
    version: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

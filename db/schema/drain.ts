import { integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, int8 } from "./columns";

/** How far each log has been copied. Only a shortcut: without it, the drain finds its place again in what it wrote. */
export const drainPositions = pgTable(
  "drain_positions",
  {
    target: text().notNull(),
    log: integer().notNull(),
    size: int8().notNull().default(0),
    /** The size of the last checkpoint that was copied. */
    checkpointSize: int8().notNull().default(0),
    /** Why the last attempt failed. */
    problem: text(),
    triedAt: instant().notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.target, table.log] })],
);

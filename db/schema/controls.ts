import { integer, pgTable, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** Halts and spells of reduce-only, whether a person or a rule imposed them. Times are on the wall clock. */
export const controls = pgTable("controls", {
  id: text().primaryKey(),
  mode: text({ enum: ["halt", "reduce-only"] }).notNull(),
  /** Null covers every desk. */
  desk: integer(),
  agent: text(),
  symbol: text(),
  /** A person's id, `host` or `rule`. */
  by: text().notNull(),
  /** A rule's message, or a person's words sealed with their key. */
  reason: text(),
  imposedAt: int8().notNull(),
  liftedAt: int8(),
});

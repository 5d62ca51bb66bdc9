import { boolean, integer, pgTable, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** Halts and spells of reduce-only, whether a person or a rule imposed them. Times are on the wall clock. */
export const controls = pgTable("controls", {
  id: text().primaryKey(),
  mode: text({ enum: ["halt", "reduce-only"] }).notNull(),
  /** Null covers every desk. */
  desk: integer(),
  /** The desks that were sent a person's control. A rule's control arises in its desk, and has none. */
  sentTo: integer().array(),
  agent: text(),
  symbol: text(),
  /** A person's id, `host` or `rule`. */
  by: text().notNull(),
  /** A rule's message, or a person's words sealed with their key. */
  reason: text(),
  imposedAt: int8().notNull(),
  /** The first of the two people that resuming takes, and their reason, sealed with their key. */
  resumeAskedBy: text(),
  resumeReason: text(),
  resumeSignedBy: text(),
  selfApproved: boolean(),
  liftedAt: int8(),
});

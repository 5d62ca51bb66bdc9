import { integer, pgTable } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** How far into each desk's log its closed decisions have gone to the OTLP collector. */
export const tracePositions = pgTable("trace_positions", {
  desk: integer().primaryKey(),
  seq: int8().notNull(),
});

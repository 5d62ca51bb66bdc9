import { integer, json, pgTable, text } from "drizzle-orm/pg-core";
import { instant, int8 } from "./columns";

export const desks = pgTable("desks", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  /** What users call its id. */
  name: text().notNull().unique(),
  kind: text({ enum: ["paper", "backtest"] }).notNull(),
  config: json().notNull(),
  /** A commit succeeds only if this is what its writer last saw, so a stale writer can never append. */
  lastSeq: int8().notNull().default(0),
  /** The desk at its last commit, for the console. Null until the first. */
  summary: json(),
  createdAt: instant().notNull().defaultNow(),
  committedAt: instant(),
  archivedAt: instant(),
  /** A looser execution mode that waits for a second person. */
  modeRequest: json().$type<{ mode: string; by: string }>(),
});

/** Only a shortcut: without it, the state is rebuilt from the first event. */
export const snapshots = pgTable("snapshots", {
  desk: integer().primaryKey(),
  seq: int8().notNull(),
  body: text().notNull(),
});

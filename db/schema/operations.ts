import { isNull } from "drizzle-orm";
import { integer, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { instant } from "./columns";

/** One row for each start of a process that runs desks. */
export const processes = pgTable("processes", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull(),
  version: text().notNull(),
  startedAt: instant().notNull(),
  seenAt: instant().notNull(),
  /** Null while it runs, and for one that was killed. */
  stoppedAt: instant(),
});

/** How often something happened in a minute, such as a log line of one level. */
export const tallies = pgTable(
  "tallies",
  { minute: instant().notNull(), name: text().notNull(), label: text().notNull(), count: integer().notNull() },
  (table) => [primaryKey({ columns: [table.minute, table.name, table.label] })],
);

export const alerts = pgTable(
  "alerts",
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    kind: text().notNull(),
    subject: text().notNull(),
    title: text().notNull(),
    text: text().notNull(),
    path: text().notNull(),
    raisedAt: instant().notNull(),
    /** When its condition last held. */
    seenAt: instant().notNull(),
    clearedAt: instant(),
  },
  (table) => [uniqueIndex("alerts_firing").on(table.kind, table.subject).where(isNull(table.clearedAt))],
);

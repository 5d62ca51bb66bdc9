import { isNull } from "drizzle-orm";
import { bigint, integer, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { instant } from "./columns";

const PROCESS_ROLES = ["both", "console", "worker"] as const;

export type ProcessRole = (typeof PROCESS_ROLES)[number];

/** One row for each start of `serve` or `worker`. */
export const processes = pgTable("processes", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull(),
  role: text({ enum: PROCESS_ROLES }).notNull().default("both"),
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

/**
 * Each token's calls in the current minute, over all consoles. rate-limiter-flexible sets these columns and their order.
 * The table is unlogged, so that counting a call waits for no disk.
 */
export const tokenCalls = pgTable("token_calls", {
  key: text().primaryKey(),
  points: integer().notNull().default(0),
  expire: bigint({ mode: "number" }),
});

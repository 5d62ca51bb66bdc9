import { boolean, customType, doublePrecision, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { digest, int8 } from "./columns";

/** `json`, unlike `jsonb`, keeps the exact text that was hashed. Select it cast to text. */
const jsonText = customType<{ data: string }>({ dataType: () => "json" });

/** What many of a desk's events have in common, stored once. */
export const eventShapes = pgTable(
  "event_shapes",
  {
    desk: integer().notNull(),
    code: integer().notNull(),
    space: text().notNull(),
    type: text().notNull(),
    kind: text().notNull(),
    domain: text().notNull(),
    tags: text().array().notNull(),
    source: text().notNull(),
    classification: text().notNull(),
    hypothetical: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.code] })],
);

/** Wide columns come first, so that no row carries padding. */
export const events = pgTable(
  "events",
  {
    seq: int8().notNull(),
    decision: int8(),
    time: int8().notNull(),
    recordedAt: int8().notNull(),
    confidence: doublePrecision(),
    desk: integer().notNull(),
    shape: integer().notNull(),
    hash: digest().notNull(),
    subject: text(),
    /** How far back each parent lies. */
    parents: integer().array().notNull(),
    payload: jsonText().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.desk, table.seq] }),
    index("events_by_decision").on(table.desk, table.decision),
  ],
);

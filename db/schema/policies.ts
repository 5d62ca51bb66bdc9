import { boolean, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, int8 } from "./columns";

const files = () => json().$type<{ name: string; source: string }[]>().notNull();

/** Append-only. The highest number is in force. */
export const policyVersions = pgTable("policy_versions", {
  number: integer().primaryKey(),
  files: files(),
  hash: text().notNull(),
  /** A person's id or `host`. Null, like the approver, for the rules that an install starts with. */
  author: text(),
  approver: text(),
  selfApproved: boolean().notNull().default(false),
  /** Why it was changed, sealed with the author's key. */
  note: text(),
  /** The version that it rolls back to. */
  restores: integer(),
  publishedAt: instant().notNull(),
});

export const policyDrafts = pgTable("policy_drafts", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  /** The version that it was begun from. */
  base: integer().notNull(),
  files: files(),
  hash: text().notNull(),
  state: text({ enum: ["editing", "in-review", "approved", "published", "discarded"] }).notNull(),
  /** Whoever saved it last. */
  author: text().notNull(),
  approver: text(),
  note: text(),
  restores: integer(),
  savedAt: instant().notNull(),
});

/** What the gate knew of each order when it was filed, so that other rules can be tried on it. */
export const intents = pgTable(
  "intents",
  {
    seq: int8().notNull(),
    decision: int8().notNull(),
    time: int8().notNull(),
    desk: integer().notNull(),
    intentsToday: integer().notNull(),
    symbol: text().notNull(),
    classification: text().notNull(),
    policyVersion: text().notNull(),
    verdict: text().notNull(),
    /** The verdict of the checks that no policy changes. */
    floor: text().notNull(),
    facts: json().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

/** One row for each event in which rules fired. */
export const ruleFirings = pgTable(
  "rule_firings",
  {
    seq: int8().notNull(),
    decision: int8(),
    time: int8().notNull(),
    desk: integer().notNull(),
    rules: text().array().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

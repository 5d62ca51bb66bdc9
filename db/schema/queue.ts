import { sql } from "drizzle-orm";
import { boolean, index, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { digest, int8 } from "./columns";

/** Trades, questions, promotions and sagas that wait, or waited, for people. Times are on the wall clock. */
export const queue = pgTable(
  "queue",
  {
    desk: integer().notNull(),
    seq: int8().notNull(),
    /** An answer must quote this, which binds it to the intent and the figures shown. */
    hash: digest().notNull(),
    decision: int8(),
    subject: text(),
    classification: text().notNull(),
    topic: text({ enum: ["trade", "saga", "promotion", "question"] }).notNull(),
    agent: text().notNull(),
    title: text().notNull(),
    options: json().$type<string[]>().notNull(),
    approvers: integer().notNull(),
    detail: json(),
    openedAt: int8().notNull(),
    expiresAt: int8(),
    state: text({ enum: ["open", "approved", "rejected", "answered", "expired", "voided"] }).notNull(),
    note: text(),
    closedAt: int8(),
  },
  (table) => [
    primaryKey({ columns: [table.desk, table.seq] }),
    index("queue_open").on(table.desk, table.seq).where(sql`${table.state} = 'open'`),
    index("queue_by_closing").on(table.closedAt),
  ],
);

export const answers = pgTable(
  "answers",
  {
    desk: integer().notNull(),
    request: int8().notNull(),
    seq: int8().notNull(),
    at: int8().notNull(),
    /** A person's id, or `stand-in`. */
    by: text().notNull(),
    choice: text().notNull(),
    amount: text(),
    /** Sealed with the person's key. */
    reason: text(),
    selfApproved: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.request, table.seq] })],
);

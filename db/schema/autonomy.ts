import { boolean, doublePrecision, index, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** An agent's forecasts of one trading day, once they are scored. Every time in this file is on the desk's clock. */
export const agentDays = pgTable(
  "agent_days",
  {
    desk: integer().notNull(),
    agent: text().notNull(),
    seq: int8().notNull(),
    time: int8().notNull(),
    /** When the forecasts were made. */
    regime: text().notNull(),
    trust: doublePrecision().notNull(),
    forecasts: integer().notNull(),
    hits: integer().notNull(),
    brier: doublePrecision().notNull(),
    baseBrier: doublePrecision().notNull(),
    bins: json().$type<[place: number, count: number, sum: number, rose: number][]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.agent, table.seq] })],
);

export const levelChanges = pgTable(
  "level_changes",
  {
    desk: integer().notNull(),
    seq: int8().notNull(),
    time: int8().notNull(),
    agent: text().notNull(),
    level: integer().notNull(),
    granted: boolean().notNull(),
    cause: text({ enum: ["promoted", "granted", "expired", "revoked", "demoted", "violations", "version"] }).notNull(),
    reason: text().notNull(),
    by: json().$type<string[]>().notNull(),
    selfApproved: boolean().notNull(),
    /** Sealed with the key of the first person in `by`. */
    note: text(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.seq] })],
);

export const violations = pgTable(
  "violations",
  {
    desk: integer().notNull(),
    seq: int8().notNull(),
    time: int8().notNull(),
    agent: text().notNull(),
    kind: text({ enum: ["limit", "guardrail", "overconfidence"] }).notNull(),
    reason: text().notNull(),
    decision: int8(),
    subject: text(),
    classification: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.desk, table.seq] }),
    index("violations_by_agent").on(table.desk, table.agent, table.seq),
  ],
);

/** What a trade that a person answered would have gained in five trading days, as a share of its value. */
export const hindsights = pgTable(
  "hindsights",
  { desk: integer().notNull(), request: int8().notNull(), gain: doublePrecision().notNull() },
  (table) => [primaryKey({ columns: [table.desk, table.request] })],
);

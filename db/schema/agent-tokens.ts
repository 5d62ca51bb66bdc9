import { isNull } from "drizzle-orm";
import { integer, json, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { digest, instant, int8 } from "./columns";

/** One row for each time that an outside agent was registered. The token itself is never stored. */
export const agentTokens = pgTable(
  "agent_tokens",
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    desk: integer().notNull(),
    agent: text().notNull(),
    tokenHash: digest().notNull().unique(),
    /** Here and in no log, since it may name a person. */
    owner: text().notNull(),
    terms: json().notNull(),
    /** The last event that the agent has acknowledged. */
    cursor: int8().notNull(),
    createdAt: instant().notNull().defaultNow(),
    revokedAt: instant(),
  },
  (table) => [uniqueIndex("agent_tokens_live").on(table.desk, table.agent).where(isNull(table.revokedAt))],
);

/** Ties a caller's key to the inbox command that its first use left. */
export const idempotencyKeys = pgTable(
  "idempotency_keys",
  {
    token: integer().notNull(),
    key: text().notNull(),
    fingerprint: digest().notNull(),
    command: int8().notNull(),
  },
  (table) => [primaryKey({ columns: [table.token, table.key] })],
);

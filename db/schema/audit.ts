import { bigint, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { digest } from "./columns";

/** One log for each desk, under the desk's name, and one for the install. A row is its log's head. */
export const auditLogs = pgTable("audit_logs", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull().unique(),
  size: bigint({ mode: "number" }).notNull().default(0),
  head: digest(),
});

export const auditEntries = pgTable(
  "audit_entries",
  {
    index: bigint({ mode: "number" }).notNull(),
    log: integer().notNull(),
    /** Canonical JSON, exactly as hashed. */
    entry: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.log, table.index] })],
);

/**
 * Hashes of the Merkle tree's larger complete subtrees, written when a checkpoint is signed. They only make proofs and
 * searches quick: verification recomputes them all.
 */
export const auditSubtrees = pgTable(
  "audit_subtrees",
  {
    width: bigint({ mode: "number" }).notNull(),
    start: bigint({ mode: "number" }).notNull(),
    log: integer().notNull(),
    hash: digest().notNull(),
    /** In the narrowest subtrees, the kinds and actors of their entries. */
    terms: text().array().notNull(),
  },
  (table) => [primaryKey({ columns: [table.log, table.width, table.start] })],
);

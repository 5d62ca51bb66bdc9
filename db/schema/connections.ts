import { boolean, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant } from "./columns";

/** The keys of outside feeds and brokers. */
export const connections = pgTable(
  "connections",
  {
    service: text().notNull(),
    isReal: boolean().notNull(),
    /** JSON, sealed with a key outside the database. */
    sealedKeys: text().notNull(),
    savedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.service, table.isReal] })],
);

import { integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** Each prompt, model call, tool call and check, as it happened. An event of the decision holds their hash. */
export const transcripts = pgTable(
  "transcripts",
  {
    decision: int8().notNull(),
    desk: integer().notNull(),
    index: integer().notNull(),
    /** Names one conversation within the decision. */
    key: text().notNull(),
    entry: json().notNull(),
  },
  (table) => [primaryKey({ columns: [table.desk, table.decision, table.key, table.index] })],
);

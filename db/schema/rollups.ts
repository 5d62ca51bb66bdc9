import { json, pgTable, text } from "drizzle-orm/pg-core";
import { int8 } from "./columns";

/** What a log adds up to, as far as a reader last got. Only a shortcut: without it, the reader starts from the first row. */
export const rollups = pgTable("rollups", {
  name: text().primaryKey(),
  /** What it took for granted. It counts only while that is the same. */
  basis: text().notNull(),
  through: int8().notNull(),
  state: json().notNull(),
});

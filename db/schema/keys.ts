import { boolean, pgTable, uuid } from "drizzle-orm/pg-core";
import { digest } from "./columns";

/** One row, which names the key store that this database belongs with. */
export const keyFingerprint = pgTable("key_fingerprint", {
  only: boolean().primaryKey().default(true),
  fingerprint: digest().notNull(),
  /** Tells this database and its copies from others that use the same key store. */
  install: uuid().notNull().defaultRandom(),
});

import { pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns";

export const NOTICE_CHANNELS = ["webhook", "email"] as const;

/** Where notices go. A channel with no row is off. */
export const noticeChannels = pgTable("notice_channels", {
  channel: text({ enum: NOTICE_CHANNELS }).primaryKey(),
  /** JSON, sealed with a key outside the database, since it holds secrets and addresses. */
  sealedSettings: text().notNull(),
  lastTriedAt: instant(),
  /** Why the last try failed. Null if it went through. */
  lastError: text(),
});

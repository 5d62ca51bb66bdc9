import { pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant, int8 } from "./columns";

/** A request to erase a person, which stays as the record once it is carried out. */
export const erasures = pgTable("erasures", {
  subject: uuid().primaryKey(),
  requestedBy: text().notNull(),
  requestedAt: instant().notNull().defaultNow(),
  erasedAt: instant(),
  /** The entry of the install's log that records the erasure. */
  entry: int8(),
  /** The drain that lists it. */
  listedIn: text(),
});

/** No erasure of this person while the row exists. */
export const legalHolds = pgTable("legal_holds", {
  subject: uuid().primaryKey(),
  placedBy: uuid().notNull(),
  placedAt: instant().notNull().defaultNow(),
  /** Sealed with the subject's key, since it is about them. */
  sealedReason: text().notNull(),
});

import { bigint, integer, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { digest, instant } from "./columns";

/** A row stays when its person is removed, since history refers to it. */
export const people = pgTable("people", {
  id: uuid().primaryKey(),
  sealedName: text().notNull(),
  sealedEmail: text().notNull(),
  /** A keyed hash of the address, to find its owner by. Cleared on removal, which frees the address. */
  emailLookup: digest().unique(),
  passwordHash: text(),
  roles: text().array().notNull(),
  clearance: text().notNull(),
  createdAt: instant().notNull().defaultNow(),
  /** Null while an invitation is open. */
  joinedAt: instant(),
  /** When they first held a role that approves. Never cleared. */
  approverSince: instant(),
  removedAt: instant(),
  /** The last entry of the install's log whose notice they dismissed. */
  hostActsSeen: bigint({ mode: "number" }).notNull().default(-1),
});

const person = () =>
  uuid()
    .notNull()
    .references(() => people.id);

export const sessions = pgTable("sessions", {
  id: uuid().primaryKey().defaultRandom(),
  person: person(),
  expiresAt: instant().notNull(),
});

/** The one open link with which a person can join or choose a new password. */
export const passwordLinks = pgTable("password_links", {
  person: person().primaryKey(),
  tokenHash: digest().notNull().unique(),
  issuedBy: person(),
  expiresAt: instant().notNull(),
});

/** What waits for a second person. A row goes once it is answered, and the audit log keeps the answer. */
export const accessRequests = pgTable(
  "access_requests",
  {
    id: uuid().primaryKey().defaultRandom(),
    person: person(),
    /** A role, or `reset` for a link to a new password. */
    wants: text().notNull(),
    requestedBy: person(),
    requestedAt: instant().notNull().defaultNow(),
  },
  (table) => [unique().on(table.person, table.wants)],
);

/** rate-limiter-flexible sets these columns and their order. */
export const signInAttempts = pgTable("sign_in_attempts", {
  key: text().primaryKey(),
  points: integer().notNull().default(0),
  expire: bigint({ mode: "number" }),
});

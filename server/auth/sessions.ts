import { eq, lt, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { people, sessions } from "@/db/schema/people";
import { auditInstall } from "@/server/observability/audit/install-log";
import { installSecret } from "@/server/observability/keys/secrets";
import { required } from "@/server/platform/errors";
import { memoizeWeakly } from "@/server/platform/memoize";
import { type Person, type PersonRow, rolesOf, toPerson } from "./people";

export const SESSION_SECONDS = 7 * 24 * 3600;

/** Encrypts the cookie, which holds a session's id and nothing about its person. */
export function sessionSecret(): string {
  return installSecret("session").toString("hex");
}

export async function startSession(tx: Transaction, person: string, method: "password" | "oidc"): Promise<string> {
  await tx.delete(sessions).where(lt(sessions.expiresAt, new Date()));
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  const [session] = await tx.insert(sessions).values({ person, expiresAt }).returning();
  await auditInstall(tx, { kind: "session.started", actor: person, method });
  return required(session, "session").id;
}

export async function endSession(db: Database, id: string): Promise<void> {
  await db.delete(sessions).where(eq(sessions.id, id));
}

export async function endSessionsOf(tx: Transaction, person: string): Promise<void> {
  await tx.delete(sessions).where(eq(sessions.person, person));
}

const standingSessions = memoizeWeakly((db: Database) =>
  db
    .select({ id: sessions.id, person: people })
    .from(sessions)
    .innerJoin(people, eq(people.id, sessions.person))
    .where(sql`${sessions.id} = any(${sql.placeholder("ids")}) and ${sessions.expiresAt} > ${sql.placeholder("now")}`)
    .prepare("standing-sessions"),
);

/** Read on every request, so that a revoked role or an ended session counts at once. */
async function peopleIn(db: Database, ids: readonly string[]): Promise<(PersonRow | undefined)[]> {
  const rows = await standingSessions(db).execute({ ids, now: new Date().toISOString() });
  return ids.map((id) => rows.find((row) => row.id === id)?.person);
}

export async function personOfSession(db: Database, id: string | undefined): Promise<Person | null> {
  const [row] = id ? await peopleIn(db, [id]) : [];
  return row ? toPerson(row) : null;
}

export type SessionAccess = Pick<Person, "roles" | "clearance">;

/** What each session's person may do now. Null for a session that has ended. */
export async function accessOfSessions(db: Database, ids: readonly string[]): Promise<(SessionAccess | null)[]> {
  const rows = await peopleIn(db, ids);
  return rows.map((row) => (row ? ({ roles: rolesOf(row), clearance: row.clearance } as SessionAccess) : null));
}

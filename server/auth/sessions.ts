import { and, eq, gt, inArray, lt } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { people, sessions } from "@/db/schema/people";
import { auditInstall } from "@/server/observability/audit/install-log";
import { installSecret } from "@/server/observability/keys/secrets";
import { required } from "@/server/platform/errors";
import { type Person, rolesOf, toPerson } from "./people";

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

/** Read on every request, so that a revoked role or an ended session counts at once. */
export async function personOfSession(db: Database, id: string | undefined): Promise<Person | null> {
  if (!id) return null;
  const [row] = await db
    .select()
    .from(sessions)
    .innerJoin(people, eq(people.id, sessions.person))
    .where(and(eq(sessions.id, id), gt(sessions.expiresAt, new Date())));
  return row ? toPerson(row.people) : null;
}

export type SessionAccess = Pick<Person, "roles" | "clearance">;

/** What each session's person may do now. Null for a session that has ended. */
export async function accessOfSessions(db: Database, ids: readonly string[]): Promise<(SessionAccess | null)[]> {
  const rows = await db
    .select({ id: sessions.id, roles: people.roles, clearance: people.clearance })
    .from(sessions)
    .innerJoin(people, eq(people.id, sessions.person))
    .where(and(inArray(sessions.id, [...ids]), gt(sessions.expiresAt, new Date())));
  const found = new Map(
    rows.map((row) => [row.id, { roles: rolesOf(row), clearance: row.clearance } as SessionAccess]),
  );
  return ids.map((id) => found.get(id) ?? null);
}

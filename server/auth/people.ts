import { createHmac, randomUUID } from "node:crypto";
import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database, Transaction } from "@/db/client";
import { people } from "@/db/schema/people";
import type { Classification } from "@/server/mesh/classification";
import { auditInstall } from "@/server/observability/audit/install-log";
import { seal, unseal } from "@/server/observability/keys/seal";
import { installSecret } from "@/server/observability/keys/secrets";
import { CountersignError } from "@/server/platform/errors";
import type { NewPerson } from "./inputs";
import { approves, can, type Permission, ROLES, type Role } from "./roles";

/** The actor for whatever is done from the command line. */
export const HOST = "host";

const ERASED = "Erased person";

export interface Person {
  id: string;
  name: string;
  email: string;
  roles: Role[];
  clearance: Classification;
}

export type PersonRow = typeof people.$inferSelect;

/** Changes to people take turns, so that a rule about everyone, such as "an admin remains", holds. */
export function changePeople<T>(db: Database, change: (tx: Transaction) => Promise<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('countersign.people'))`);
    return change(tx);
  });
}

export function emailLookup(email: string): string {
  return createHmac("sha256", installSecret("email-lookup")).update(email.trim().toLowerCase()).digest("hex");
}

export function rolesOf(row: { roles: string[] }): Role[] {
  return ROLES.filter((role) => row.roles.includes(role));
}

export function toPerson(row: PersonRow): Person {
  return {
    id: row.id,
    name: unseal(row.id, row.sealedName) ?? ERASED,
    email: unseal(row.id, row.sealedEmail) ?? "",
    roles: rolesOf(row),
    clearance: row.clearance as Classification,
  };
}

export async function findByEmail(db: Database | Transaction, email: string): Promise<PersonRow | undefined> {
  const [row] = await db
    .select()
    .from(people)
    .where(eq(people.emailLookup, emailLookup(email)));
  return row;
}

export async function personRow(db: Database | Transaction, id: string): Promise<PersonRow> {
  const [row] = await db
    .select()
    .from(people)
    .where(and(eq(people.id, id), isNull(people.removedAt)));
  if (!row) throw new CountersignError("not-found", "That person has been removed, or never existed.");
  return row;
}

/** For a second signature, which counts only while whoever gave the first may still give it. */
export async function stillMay(tx: Transaction, id: string, permission: Permission): Promise<boolean> {
  const [row] = await tx.select().from(people).where(eq(people.id, id));
  return row?.removedAt === null && can({ roles: rolesOf(row) }, permission);
}

export async function updatePerson(tx: Transaction, id: string, changes: Partial<PersonRow>): Promise<void> {
  await tx.update(people).set(changes).where(eq(people.id, id));
}

/** Creates a person who joins at once if they come with a password, and is invited otherwise. With no actor, they act for themselves. */
export async function createPerson(
  tx: Transaction,
  { name, email, clearance, ...given }: NewPerson,
  { actor, passwordHash }: { actor?: string; passwordHash?: string },
): Promise<Person> {
  if (await findByEmail(tx, email)) throw new CountersignError("conflict", `${email} already has an account.`);
  const id = randomUUID();
  const roles = rolesOf(given);
  const details = { sealedName: seal(id, name), sealedEmail: seal(id, email), roles, clearance };
  const joinedAt = passwordHash ? new Date() : null;
  const approverSince = approves(roles) ? new Date() : null;
  await tx
    .insert(people)
    .values({ id, ...details, emailLookup: emailLookup(email), passwordHash, joinedAt, approverSince });
  const kind = joinedAt ? "person.added" : "person.invited";
  await auditInstall(tx, { kind, actor: actor ?? id, person: id, ...details });
  return { id, name, email, roles, clearance };
}

/** A name for each actor. One that is not a person, such as an agent, keeps its id. */
export async function namesOf(db: Database | Transaction, ids: Iterable<string>): Promise<Record<string, string>> {
  const actors = [...new Set(ids)];
  const personIds = actors.filter((id) => z.guid().safeParse(id).success);
  const rows = await db.select().from(people).where(inArray(people.id, personIds));
  return Object.fromEntries([
    ...actors.map((id) => [id, id === HOST ? "The host" : id]),
    ...rows.map((row) => [row.id, toPerson(row).name]),
  ]);
}

/** As `namesOf`, with null for an erased person. */
export async function namesOrErased(db: Database, ids: Iterable<string>): Promise<Record<string, string | null>> {
  const names = Object.entries(await namesOf(db, ids));
  return Object.fromEntries(names.map(([id, name]) => [id, name === ERASED ? null : name]));
}

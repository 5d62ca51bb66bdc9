import { and, eq, inArray, isNotNull, ne } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { accessRequests, people } from "@/db/schema/people";
import { auditInstall } from "@/server/observability/audit/install-log";
import { CountersignError } from "@/server/platform/errors";
import { issueLink, type Link, voidLink } from "./links";
import { changePeople, personRow, updatePerson } from "./people";
import { approves, type Role } from "./roles";
import { maySelfApprove } from "./self-approval";

/** A role, or a link that resets a password. */
export type Want = Role | "reset";

interface AccessRequest {
  person: string;
  wants: Want;
  requestedBy: string;
}

/** Carries out a request at once if one person may, and otherwise leaves it for a second. A reset returns its link. */
export async function request(tx: Transaction, asked: AccessRequest): Promise<Link | null> {
  const { person, wants, requestedBy } = asked;
  const row = await personRow(tx, person);
  // Whoever holds a reset link can become its person, so resetting an approver's password is as good as a grant.
  const takesTwo = wants === "reset" ? row.approverSince !== null : approves([wants]);
  if (!takesTwo) return carryOut(tx, asked, { actor: requestedBy });
  if (row.joinedAt && (await maySelfApprove(tx)))
    return carryOut(tx, asked, { actor: requestedBy, selfApproved: true });
  const [filed] = await tx.insert(accessRequests).values(asked).onConflictDoNothing().returning();
  if (filed) await auditInstall(tx, { kind: "person.change-requested", actor: requestedBy, person, wants });
  return null;
}

/**
 * Settles the roles that came with an invitation. They wait until now, because an admin who is alone could
 * otherwise lay in a stock of self-approved invitations and use them once approvals take two.
 */
export async function settleOnJoining(tx: Transaction, person: string): Promise<void> {
  if (!(await maySelfApprove(tx))) return;
  for (const row of await tx.delete(accessRequests).where(eq(accessRequests.person, person)).returning()) {
    await carryOut(tx, row as AccessRequest, { actor: row.requestedBy, selfApproved: true });
  }
}

/** How many requests this person could countersign now. */
export async function waitingFor(db: Database, actor: string): Promise<number> {
  const joined = db.select({ id: people.id }).from(people).where(isNotNull(people.joinedAt));
  return db.$count(accessRequests, and(ne(accessRequests.requestedBy, actor), inArray(accessRequests.person, joined)));
}

export function countersign(db: Database, actor: string, id: string): Promise<Link | null> {
  return changePeople(db, async (tx) => {
    const asked = await take(tx, id);
    if (asked.requestedBy === actor) {
      throw new CountersignError("forbidden", "You asked for this, so somebody else must countersign it.");
    }
    if (!(await personRow(tx, asked.person)).joinedAt) {
      throw new CountersignError("invalid", "A role can be countersigned once its person has accepted the invitation.");
    }
    return carryOut(tx, asked, { actor });
  });
}

export function decline(db: Database, actor: string, id: string): Promise<void> {
  return changePeople(db, async (tx) => {
    const { person, wants } = await take(tx, id);
    await auditInstall(tx, { kind: "person.change-declined", actor, person, wants });
  });
}

async function take(tx: Transaction, id: string): Promise<AccessRequest> {
  const [row] = await tx.delete(accessRequests).where(eq(accessRequests.id, id)).returning();
  if (!row) throw new CountersignError("conflict", "This request has already been answered or withdrawn.");
  return row as AccessRequest;
}

async function carryOut(
  tx: Transaction,
  { person, wants, requestedBy }: AccessRequest,
  signature: { actor: string; selfApproved?: true },
): Promise<Link | null> {
  const act = { ...signature, person, requestedBy };
  if (wants === "reset") {
    await auditInstall(tx, { kind: "person.reset-issued", ...act });
    return issueLink(tx, "reset", { person, issuedBy: signature.actor });
  }
  const row = await personRow(tx, person);
  await updatePerson(tx, person, { roles: [...row.roles, wants] });
  if (approves([wants]) && !row.approverSince) {
    await updatePerson(tx, person, { approverSince: new Date() });
    // One admin may have made this link alone, before its person could approve.
    await voidLink(tx, person);
  }
  await auditInstall(tx, { kind: "person.role-granted", ...act, role: wants });
  return null;
}

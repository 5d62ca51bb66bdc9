import { and, arrayContains, eq, ne } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { accessRequests, passwordLinks, people } from "@/db/schema/people";
import type { Classification } from "@/server/mesh/classification";
import { auditInstall } from "@/server/observability/audit/install-log";
import { CountersignError } from "@/server/platform/errors";
import { voidLink } from "./links";
import { changePeople, personRow, rolesOf, updatePerson } from "./people";
import { request } from "./requests";
import { approves, type Role } from "./roles";
import { endSessionsOf } from "./sessions";

/** Names only what changes, so that a stale form cannot undo another admin's revocation. */
interface AccessChange {
  person: string;
  grant: Role[];
  revoke: Role[];
  clearance?: Classification;
}

export function changeAccess(db: Database, actor: string, change: AccessChange): Promise<void> {
  const { person, clearance } = change;
  return changePeople(db, async (tx) => {
    const before = await personRow(tx, person);
    for (const wants of new Set(change.grant)) {
      if (!before.roles.includes(wants)) await request(tx, { person, wants, requestedBy: actor });
    }
    for (const role of new Set(change.revoke)) await revoke(tx, actor, person, role);
    if (clearance && clearance !== before.clearance) {
      await updatePerson(tx, person, { clearance });
      await auditInstall(tx, { kind: "person.clearance-changed", actor, person, clearance });
    }
  });
}

/** Ends a person's access for good. Their name stays readable in history, and their address can be invited anew. */
export function removePerson(db: Database, actor: string, person: string): Promise<void> {
  return changePeople(db, async (tx) => {
    for (const role of rolesOf(await personRow(tx, person))) await revoke(tx, actor, person, role);
    await tx.delete(accessRequests).where(eq(accessRequests.person, person));
    await updatePerson(tx, person, { removedAt: new Date(), emailLookup: null, passwordHash: null });
    await voidLink(tx, person);
    await endSessionsOf(tx, person);
    await auditInstall(tx, { kind: "person.removed", actor, person });
  });
}

/** Takes a role away, or withdraws the request for it. */
async function revoke(tx: Transaction, actor: string, person: string, role: Role): Promise<void> {
  const asked = and(eq(accessRequests.person, person), eq(accessRequests.wants, role));
  const [withdrawn] = await tx.delete(accessRequests).where(asked).returning();
  if (withdrawn) await auditInstall(tx, { kind: "person.change-declined", actor, person, wants: role });

  const roles = rolesOf(await personRow(tx, person));
  if (!roles.includes(role)) return;
  if (role === "admin") await retireAdmin(tx, person);
  const kept = roles.filter((held) => held !== role);
  await updatePerson(tx, person, { roles: kept });
  // The links they handed out, and may still hold, must not outlast their authority.
  if (role === "admin" || !approves(kept)) await tx.delete(passwordLinks).where(eq(passwordLinks.issuedBy, person));
  await auditInstall(tx, { kind: "person.role-revoked", actor, person, role });
}

async function retireAdmin(tx: Transaction, person: string): Promise<void> {
  const others = await tx.$count(people, and(arrayContains(people.roles, ["admin"]), ne(people.id, person)));
  if (others === 0) throw new CountersignError("invalid", "This is the only admin. Make somebody else an admin first.");
  await tx.delete(accessRequests).where(eq(accessRequests.requestedBy, person));
}

import type { Database, Transaction } from "@/db/client";
import { auditInstall } from "@/server/observability/audit/install-log";
import type { NewPerson } from "./inputs";
import { issueLink, type Link, voidLink } from "./links";
import { changePeople, createPerson, personRow, rolesOf, updatePerson } from "./people";
import { request, settleOnJoining } from "./requests";

export function invite(db: Database, actor: string, invitee: NewPerson): Promise<Link> {
  return changePeople(db, async (tx) => {
    const { id: person } = await createPerson(tx, { ...invitee, roles: [] }, { actor });
    for (const wants of rolesOf(invitee)) await request(tx, { person, wants, requestedBy: actor });
    return issueLink(tx, "invitation", { person, issuedBy: actor });
  });
}

/** A new invitation for someone who has not joined, else a password reset. Null if that waits for a second person. */
export function renewLink(db: Database, actor: string, person: string): Promise<Link | null> {
  return changePeople(db, async (tx) => {
    if ((await personRow(tx, person)).joinedAt) return request(tx, { person, wants: "reset", requestedBy: actor });
    await auditInstall(tx, { kind: "person.invited", actor, person });
    return issueLink(tx, "invitation", { person, issuedBy: actor });
  });
}

export async function join(tx: Transaction, person: string): Promise<void> {
  await updatePerson(tx, person, { joinedAt: new Date() });
  await voidLink(tx, person);
  await auditInstall(tx, { kind: "person.joined", actor: person, person });
  await settleOnJoining(tx, person);
}

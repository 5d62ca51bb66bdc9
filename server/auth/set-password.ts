import type { Database, Transaction } from "@/db/client";
import { auditInstall } from "@/server/observability/audit/install-log";
import { CountersignError } from "@/server/platform/errors";
import { type Attempt, limited } from "./attempts";
import { join } from "./invitations";
import { holderOfLink, voidLink } from "./links";
import { hashPassword, passwordMatches } from "./passwords";
import { changePeople, findByEmail, type PersonRow, updatePerson } from "./people";
import { endSessionsOf } from "./sessions";

/** Ends every session and link that the old password or its absence allowed. An invited person joins by it. */
export async function setPassword(
  tx: Transaction,
  person: PersonRow,
  password: string,
  act: { kind: "person.password-changed" | "person.password-set"; actor: string },
): Promise<void> {
  await updatePerson(tx, person.id, { passwordHash: await hashPassword(password) });
  await endSessionsOf(tx, person.id);
  await voidLink(tx, person.id);
  await auditInstall(tx, { ...act, person: person.id });
  if (!person.joinedAt) await join(tx, person.id);
}

export async function changePassword(db: Database, current: Attempt, password: string): Promise<void> {
  const person = await findByEmail(db, current.email);
  const matches = await limited(db, current, () => passwordMatches(person?.passwordHash, current.password));
  if (!person || !matches) throw new CountersignError("invalid", "That is not your current password.");
  await changePeople(db, (tx) =>
    setPassword(tx, person, password, { kind: "person.password-changed", actor: person.id }),
  );
}

export function redeemLink(db: Database, { token, password }: { token: string; password: string }): Promise<void> {
  return changePeople(db, async (tx) => {
    const person = await holderOfLink(tx, token);
    if (!person) throw new CountersignError("forbidden", "This link has been used or has expired. Ask for a new one.");
    await setPassword(tx, person, password, { kind: "person.password-set", actor: person.id });
  });
}

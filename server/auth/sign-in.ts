import type { Database } from "@/db/client";
import { type Attempt, limited } from "./attempts";
import { join } from "./invitations";
import { passwordMatches } from "./passwords";
import { changePeople, findByEmail } from "./people";
import { startSession } from "./sessions";

/** The id of a new session, or null for a wrong address or password. Throws once attempts have run out. */
export async function signInWithPassword(db: Database, attempt: Attempt): Promise<string | null> {
  const person = await findByEmail(db, attempt.email);
  const matches = await limited(db, attempt, () => passwordMatches(person?.passwordHash, attempt.password));
  if (!person || !matches) return null;
  return changePeople(db, async (tx) => {
    // The password may have been changed while this one was being checked.
    const current = await findByEmail(tx, attempt.email);
    return current?.passwordHash === person.passwordHash ? startSession(tx, person.id, "password") : null;
  });
}

/** For an address that the identity provider has verified. It accepts an open invitation, and creates nobody. */
export function signInWithVerifiedEmail(db: Database, email: string): Promise<string | null> {
  return changePeople(db, async (tx) => {
    const person = await findByEmail(tx, email);
    if (!person) return null;
    if (!person.joinedAt) await join(tx, person.id);
    return startSession(tx, person.id, "oidc");
  });
}

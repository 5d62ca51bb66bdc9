import type { Database } from "@/db/client";
import { CountersignError } from "@/server/platform/errors";
import type { NewPerson } from "./inputs";
import { hashPassword } from "./passwords";
import { changePeople, createPerson, findByEmail, HOST, type Person, toPerson } from "./people";
import { setPassword } from "./set-password";

// The host needs no second person, because it is the way back in. In return, everyone is shown what it did.

export async function addAsHost(db: Database, person: NewPerson, password: string): Promise<Person> {
  const passwordHash = await hashPassword(password);
  return changePeople(db, (tx) => createPerson(tx, person, { actor: HOST, passwordHash }));
}

export function resetAsHost(db: Database, email: string, password: string): Promise<Person> {
  return changePeople(db, async (tx) => {
    const person = await findByEmail(tx, email);
    if (!person) throw new CountersignError("not-found", `${email} has no account.`);
    await setPassword(tx, person, password, { kind: "person.password-set", actor: HOST });
    return toPerson(person);
  });
}

import type { Database } from "@/db/client";
import { addAsHost } from "@/server/auth/host";
import type { Role } from "@/server/auth/roles";
import { signInWithPassword } from "@/server/auth/sign-in";
import type { Classification } from "@/server/mesh/classification";
import { required } from "@/server/platform/errors";

export const PASSWORD = "a long enough test password";

/** Adds `name`@example.com, as the command line does. */
export function addPerson(db: Database, name: string, roles: Role[], clearance: Classification = "internal") {
  return addAsHost(db, { name, email: `${name}@example.com`, roles, clearance }, PASSWORD);
}

export function trySignIn(db: Database, email: string, password = PASSWORD, client = "127.0.0.1") {
  return signInWithPassword(db, { email, password, client });
}

/** Signs a new person in. The result is what a router's `createCaller` takes. */
export async function signedInContext(db: Database, name: string, roles: Role[], clearance?: Classification) {
  const person = await addPerson(db, name, roles, clearance);
  return { db, person, session: required(await trySignIn(db, person.email), "session"), client: "127.0.0.1" };
}

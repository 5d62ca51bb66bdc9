import type { Database, Transaction } from "@/db/client";
import { people } from "@/db/schema/people";
import { installSecret } from "@/server/observability/keys/secrets";
import { CountersignError } from "@/server/platform/errors";
import { sha256 } from "@/server/platform/hash";
import { hashPassword } from "./passwords";
import { changePeople, createPerson, type Person } from "./people";
import { ROLES } from "./roles";

/** Derived and not stored, so every start prints the same link until it is used. */
function firstRunToken(): string {
  return installSecret("first-run").toString("base64url");
}

export async function awaitsFirstPerson(db: Database | Transaction): Promise<boolean> {
  return (await db.$count(people)) === 0;
}

export async function firstRunPath(db: Database): Promise<string | null> {
  return (await awaitsFirstPerson(db)) ? `/first-run?token=${firstRunToken()}` : null;
}

export async function opensFirstRun(db: Database | Transaction, token: string): Promise<boolean> {
  // Comparing digests keeps the time taken from saying how much of a guess was right.
  return sha256(token) === sha256(firstRunToken()) && awaitsFirstPerson(db);
}

/** The first person holds every role and the highest clearance. */
export function createFirstPerson(
  db: Database,
  { token, name, email, password }: Record<"token" | "name" | "email" | "password", string>,
): Promise<Person> {
  return changePeople(db, async (tx) => {
    if (!(await opensFirstRun(tx, token))) {
      throw new CountersignError("forbidden", "This link has been used, or is not the one that the server printed.");
    }
    const passwordHash = await hashPassword(password);
    return createPerson(tx, { name, email, roles: [...ROLES], clearance: "restricted" }, { passwordHash });
  });
}

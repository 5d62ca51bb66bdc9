import { TRPCError } from "@trpc/server";
import type { Database } from "@/db/client";
import { sharedDatabase } from "@/db/shared";
import { clientOf, sessionIdOf } from "@/server/auth/caller";
import type { Person } from "@/server/auth/people";
import { can, type Permission, refusal } from "@/server/auth/roles";
import { personOfSession } from "@/server/auth/sessions";

export interface Context {
  db: Database;
  person: Person | null;
  session: string | undefined;
  /** The caller's network address. */
  client: string;
}

export async function createContext(headers: Headers): Promise<Context> {
  const db = await sharedDatabase();
  const session = await sessionIdOf(headers);
  return { db, session, person: await personOfSession(db, session), client: clientOf(headers) };
}

export function admit<Who extends Pick<Person, "roles">>(person: Who | null, permission: Permission): Who {
  if (!person) throw new TRPCError({ code: "UNAUTHORIZED", message: "Sign in first." });
  if (!can(person, permission)) throw new TRPCError({ code: "FORBIDDEN", message: refusal(permission) });
  return person;
}

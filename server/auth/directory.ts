import { isNull } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { accessRequests, people } from "@/db/schema/people";
import { required } from "@/server/platform/errors";
import { type Person, rolesOf, toPerson } from "./people";
import type { Want } from "./requests";
import type { Role } from "./roles";
import { maySelfApprove } from "./self-approval";

export interface Member extends Person {
  joinedAt: Date | null;
  pendingRoles: Role[];
}

/** What waits for a second person. */
export interface OpenRequest {
  id: string;
  person: Member;
  wants: Want;
  requestedBy: Member;
  requestedAt: Date;
}

interface Directory {
  people: Member[];
  requests: OpenRequest[];
  selfApproval: boolean;
}

export function directory(db: Database): Promise<Directory> {
  return db.transaction(read, { isolationLevel: "repeatable read" });
}

async function read(tx: Transaction): Promise<Directory> {
  const rows = await tx.select().from(people).where(isNull(people.removedAt)).orderBy(people.createdAt);
  const requests = await tx.select().from(accessRequests).orderBy(accessRequests.requestedAt, accessRequests.wants);
  const members = new Map<string, Member>(
    rows.map((row) => [row.id, { ...toPerson(row), joinedAt: row.joinedAt, pendingRoles: [] }]),
  );
  const member = (id: string): Member => required(members.get(id), "party to a request");
  for (const { person, wants } of requests) member(person).pendingRoles.push(...rolesOf({ roles: [wants] }));
  return {
    people: [...members.values()],
    requests: requests.map((request) => ({
      ...request,
      wants: request.wants as Want,
      person: member(request.person),
      requestedBy: member(request.requestedBy),
    })),
    selfApproval: await maySelfApprove(tx),
  };
}

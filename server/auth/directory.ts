import { isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { accessRequests, people } from "@/db/schema/people";
import { type Person, toPerson } from "./people";
import type { Want } from "./requests";
import { maySelfApprove } from "./self-approval";

export interface Directory {
  people: (Person & { joinedAt: Date | null })[];
  /** What waits for a second person. */
  requests: (typeof accessRequests.$inferSelect & { wants: Want })[];
  selfApproval: boolean;
}

export function directory(db: Database): Promise<Directory> {
  return db.transaction(
    async (tx) => {
      const rows = await tx.select().from(people).where(isNull(people.removedAt)).orderBy(people.createdAt);
      const requests = await tx.select().from(accessRequests).orderBy(accessRequests.requestedAt, accessRequests.wants);
      return {
        people: rows.map((row) => ({ ...toPerson(row), joinedAt: row.joinedAt })),
        requests: requests as Directory["requests"],
        selfApproval: await maySelfApprove(tx),
      };
    },
    { isolationLevel: "repeatable read" },
  );
}

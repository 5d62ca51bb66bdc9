import { isNotNull } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { people } from "@/db/schema/people";

/**
 * Whether one person may stand for both where an act takes two. Such an act is stamped `selfApproved`.
 * It counts everyone who was ever an approver, so removing the second does not bring it back.
 */
export async function maySelfApprove(db: Database | Transaction): Promise<boolean> {
  return (await db.$count(people, isNotNull(people.approverSince))) < 2;
}

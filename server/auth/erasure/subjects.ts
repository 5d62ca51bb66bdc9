import { and, eq, isNotNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { erasures, legalHolds } from "@/db/schema/erasures";
import { people } from "@/db/schema/people";
import { answers } from "@/db/schema/queue";
import { toPerson } from "@/server/auth/people";
import { maySelfApprove } from "@/server/auth/self-approval";
import { unseal } from "@/server/observability/keys/seal";
import { required } from "@/server/platform/errors";
import { obstacleTo, unerasedPerson } from "./erase";
import { entriesNaming } from "./mentions";

export interface Subject {
  id: string;
  name: string;
  email: string;
  removed: boolean;
  hold: { by: string; at: Date; reason: string } | null;
  /** It waits for a second person until `erasedAt` is set. */
  erasure: { byId: string; by: string; at: Date; erasedAt: Date | null; entry: number | null; listed: boolean } | null;
}

/** Everyone who ever had a key. */
export async function listSubjects(db: Database): Promise<Subject[]> {
  const rows = await db
    .select()
    .from(people)
    .leftJoin(erasures, eq(erasures.subject, people.id))
    .leftJoin(legalHolds, eq(legalHolds.subject, people.id))
    .orderBy(people.createdAt);
  const known = new Map(rows.map((row) => [row.people.id, toPerson(row.people)]));
  return rows.map(({ people: row, erasures: erasure, legal_holds: hold }) => {
    const { id, name, email } = required(known.get(row.id), "person");
    return {
      id,
      name,
      email,
      removed: row.removedAt !== null,
      hold: hold && {
        by: known.get(hold.placedBy)?.name ?? "",
        at: hold.placedAt,
        reason: unseal(id, hold.sealedReason) ?? "",
      },
      erasure: erasure && {
        byId: erasure.requestedBy,
        by: known.get(erasure.requestedBy)?.name ?? "the host",
        at: erasure.requestedAt,
        erasedAt: erasure.erasedAt,
        entry: erasure.entry,
        listed: erasure.listedIn !== null,
      },
    };
  });
}

interface ErasurePreview {
  obstacle: string | null;
  selfApproval: boolean;
  /** Their answers to requests, and how many of those carry a comment. */
  answers: number;
  comments: number;
  /** The entries that name their id, by log. */
  entries: { log: string; count: number }[];
}

export async function previewErasure(db: Database, subject: string): Promise<ErasurePreview> {
  const person = await unerasedPerson(db, subject);
  return {
    obstacle: await obstacleTo(db, person),
    selfApproval: await maySelfApprove(db),
    answers: await db.$count(answers, eq(answers.by, subject)),
    comments: await db.$count(answers, and(eq(answers.by, subject), isNotNull(answers.reason))),
    entries: await entriesNaming(db, subject),
  };
}

import { and, eq, gte } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { transcripts } from "@/db/schema/transcripts";
import { required } from "@/server/platform/errors";
import type { Entry, TranscriptId } from "./transcript";

/** One entry's place. */
export type Place = TranscriptId & { index: number };

/** From `index` on, if there is one. */
export async function readTranscript(
  db: Database | Transaction,
  { desk, decision, key, index = 0 }: TranscriptId & Partial<Place>,
): Promise<Entry[]> {
  const rows = await db
    .select({ entry: transcripts.entry })
    .from(transcripts)
    .where(
      and(
        eq(transcripts.desk, desk),
        eq(transcripts.decision, decision),
        eq(transcripts.key, key),
        gte(transcripts.index, index),
      ),
    )
    .orderBy(transcripts.index)
    .prepare("read-transcript")
    .execute();
  return rows.map(({ entry }) => entry as Entry);
}

/** Outside the desk's commits, so that a crash loses nothing that was paid for. The first entry at a place stands. */
export async function writeEntry(db: Database | Transaction, place: Place, entry: Entry): Promise<Entry> {
  const { count } = await db
    .insert(transcripts)
    .values({ ...place, entry })
    .onConflictDoNothing()
    .prepare("write-entry")
    .execute();
  return count > 0 ? entry : required((await readTranscript(db, place))[0], "entry");
}

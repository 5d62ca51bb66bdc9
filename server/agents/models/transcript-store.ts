import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { transcripts } from "@/db/schema/transcripts";
import type { Entry, TranscriptStore } from "./transcript";

export function transcriptStore(db: Database, desk: number): TranscriptStore {
  return {
    async read({ decision, key }) {
      const rows = await db
        .select({ entry: transcripts.entry })
        .from(transcripts)
        .where(and(eq(transcripts.desk, desk), eq(transcripts.decision, decision), eq(transcripts.key, key)))
        .orderBy(transcripts.index);
      return rows.map(({ entry }) => entry as Entry);
    },
    async write({ decision, key }, index, entry) {
      await db.insert(transcripts).values({ desk, decision, key, index, entry });
    },
  };
}

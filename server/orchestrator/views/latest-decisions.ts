import { desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import type { DeskRecord } from "@/server/orchestrator/registry";

const MAX_DECISIONS = 24;

type Brief = Pick<
  typeof decisions.$inferSelect,
  "seq" | "time" | "symbol" | "bull" | "bear" | "dissent" | "result" | "side"
>;

/** The decisions of the desk's latest close, by symbol. On a wide market, the last few of them. */
export async function latestDecisions(db: Database, desk: DeskRecord): Promise<Brief[]> {
  const { seq, time, symbol, bull, bear, dissent, result, side } = decisions;
  const rows = await db
    .select({ seq, time, symbol, bull, bear, dissent, result, side })
    .from(decisions)
    .where(eq(decisions.desk, desk.id))
    .orderBy(desc(seq))
    .limit(MAX_DECISIONS);
  return rows.filter((row) => row.time === rows[0]?.time).sort((a, b) => (a.symbol < b.symbol ? -1 : 1));
}

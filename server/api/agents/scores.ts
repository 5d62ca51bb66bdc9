import { and, eq, max } from "drizzle-orm";
import type { Database } from "@/db/client";
import { rolledUp, within } from "@/db/rollup";
import { agentDays, levelChanges } from "@/db/schema/autonomy";
import { NO_RECORD, type ScoreRecord, withDay } from "@/server/governance/trust/record-figures";
import { extended, NO_OUTLINE, type Outline, type Point } from "@/server/orchestrator/views/outline";
import type { DeskSoFar } from "@/server/orchestrator/views/totals";

/** An agent's trust on all its days, and the record of its present version. */
export async function scoresOf(
  db: Database,
  desk: DeskSoFar,
  agent: string,
): Promise<{ trust: Outline; record: ScoreRecord }> {
  const [version] = await db
    .select({ began: max(levelChanges.seq) })
    .from(levelChanges)
    .where(and(eq(levelChanges.desk, desk.id), eq(levelChanges.agent, agent), eq(levelChanges.cause, "version")));
  const began = version?.began ?? 0;
  return rolledUp(db, desk.lastSeq, {
    name: `desk ${desk.id}: scores of ${agent}`,
    basis: began,
    empty: { trust: NO_OUTLINE, record: NO_RECORD },
    async add({ trust, record }, stretch) {
      const days = await db
        .select()
        .from(agentDays)
        .where(and(eq(agentDays.desk, desk.id), eq(agentDays.agent, agent), within(agentDays.seq, stretch)))
        .orderBy(agentDays.seq);
      const points = days.map((day): Point => [day.time, day.trust]);
      return { trust: extended(trust, points), record: days.filter(({ seq }) => seq > began).reduce(withDay, record) };
    },
  });
}

import { and, count, eq, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { within } from "@/db/rollup";
import { eventShapes, events } from "@/db/schema/events";
import { Audited, Injected, SignalAssessed } from "@/server/agents/swarm/events";
import { Polled } from "@/server/consensus/events";
import { GateChecked } from "@/server/governance/gates/events";
import { ofType } from "@/server/mesh/of-type";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { decisionTotals, totalsOf } from "@/server/orchestrator/views/totals";

const counts = z.record(z.string(), z.int());

export const statisticsSchema = z.object({
  decisions: counts.describe("By result, or open."),
  votes: counts.describe("By the winning option, or DEADLOCKED or NO_VOTERS."),
  verdicts: counts.describe("The gate's, on each intent as it was filed."),
  signals: counts.describe("A swarm's signals, as vetoed or put-to-vote. A revision counts again."),
  injected: counts.describe("A swarm's signals from outside, by side."),
  audit: counts.describe("The findings of a swarm's audit agent."),
});

export type Statistics = z.infer<typeof statisticsSchema>;

const { payload } = events;

/** What each type of event is counted under. Null leaves the event out. */
const KEYS = new Map<{ name: string }, SQL>([
  [Polled, sql`coalesce(${payload}->>'winner', ${payload}->>'result')`],
  [GateChecked, sql`case when ${payload}->>'stage' = 'filing' then ${payload}->>'verdict' end`],
  [SignalAssessed, sql`case when ${payload}->>'vetoed' = 'true' then 'vetoed' else 'put-to-vote' end`],
  [Injected, sql`${payload}->>'side'`],
  [Audited, sql`${payload}->>'finding'`],
]);

export async function deskStatistics(db: Database, desk: DeskRecord): Promise<Statistics> {
  const cases = [...KEYS].map(([{ name }, key]) => sql`when ${name} then ${key}`);
  const key = sql<string | null>`case ${eventShapes.type} ${sql.join(cases, sql` `)} end`;
  const [ended, totals] = await Promise.all([
    decisionTotals(db, desk),
    totalsOf(db, desk, {
      name: "statistics",
      by: ["type", "key"],
      read: async (stretch) =>
        db
          .select({ type: eventShapes.type, key, all: count() })
          .from(events)
          .innerJoin(eventShapes, and(eq(eventShapes.desk, events.desk), eq(eventShapes.code, events.shape)))
          .where(and(await ofType(db, desk, [...KEYS.keys()]), within(events.seq, stretch)))
          .groupBy(sql`1, 2`),
    }),
  ]);
  const of = ({ name }: { name: string }): Record<string, number> =>
    Object.fromEntries(totals.flatMap((row) => (row.type === name && row.key !== null ? [[row.key, row.all]] : [])));
  return {
    decisions: Object.fromEntries(ended.map(({ result, all }) => [result, all])),
    votes: of(Polled),
    verdicts: of(GateChecked),
    signals: of(SignalAssessed),
    injected: of(Injected),
    audit: of(Audited),
  };
}

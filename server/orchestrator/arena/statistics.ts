import { count, eq, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import { events } from "@/db/schema/events";
import { Audited, Injected, SignalAssessed } from "@/server/agents/swarm/events";
import { Polled } from "@/server/consensus/events";
import { GateChecked } from "@/server/governance/gates/events";
import type { DeskKey } from "@/server/mesh/event-store";
import { ofType } from "./of-type";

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

function byKey(rows: { key: string | null; count: number }[]): Record<string, number> {
  return Object.fromEntries(rows.flatMap(({ key, count: many }) => (key === null ? [] : [[key, many]])));
}

export async function deskStatistics(db: Database, desk: DeskKey): Promise<Statistics> {
  const tallied = async (type: { name: string }, key: SQL<string | null>): Promise<Record<string, number>> =>
    byKey(
      await db
        .select({ key, count: count() })
        .from(events)
        .where(await ofType(db, desk, type))
        .groupBy(key),
    );
  const result = sql<string>`coalesce(${decisions.result}, 'open')`;
  const { payload } = events;
  const [ended, votes, verdicts, signals, injected, audit] = await Promise.all([
    db.select({ key: result, count: count() }).from(decisions).where(eq(decisions.desk, desk.id)).groupBy(result),
    tallied(Polled, sql`coalesce(${payload}->>'winner', ${payload}->>'result')`),
    tallied(GateChecked, sql`case when ${payload}->>'stage' = 'filing' then ${payload}->>'verdict' end`),
    tallied(SignalAssessed, sql`case when ${payload}->>'vetoed' = 'true' then 'vetoed' else 'put-to-vote' end`),
    tallied(Injected, sql`${payload}->>'side'`),
    tallied(Audited, sql`${payload}->>'finding'`),
  ]);
  return { decisions: byKey(ended), votes, verdicts, signals, injected, audit };
}

import { and, between, desc, eq, gte, inArray, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { within } from "@/db/rollup";
import { decisions } from "@/db/schema/decisions";
import { intents, ruleFirings } from "@/db/schema/policies";
import type { Verdict } from "@/server/governance/check";
import type { PastIntent } from "@/server/governance/policy/retrial";
import { type Classification, levelsUpTo } from "@/server/mesh/classification";
import { formatId, parseId } from "@/server/mesh/ids";
import { deskNamed } from "@/server/orchestrator/registry";
import { totalsOf } from "@/server/orchestrator/views/totals";
import { DAY_MS } from "@/server/platform/durations";

const PAGE_SIZE = 25;
const PERIODS = 24;

export interface FoundIntent extends PastIntent {
  id: string;
  desk: string;
  decision: string;
  verdict: Verdict;
  policyVersion: string;
}

/** Only rows of the years that it can mean have their facts parsed. */
function onDatesLike(start: string): SQL | undefined {
  const [year] = /^\d{1,4}/.exec(start) ?? [];
  if (!year) return undefined;
  const [from, to] = [Date.parse(`${year.padEnd(4, "0")}-01-01`), Date.parse(`${year.padEnd(4, "9")}-12-31`)];
  const inYears = between(intents.time, from - DAY_MS, to + 2 * DAY_MS);
  return sql`(${inYears} and starts_with(${intents.facts}->'time'->>'date', ${start}))`;
}

/** A desk's latest intents. `search` is a symbol, a date, or the id of any desk's decision or order. */
export async function findIntents(
  db: Database,
  name: string,
  search: string,
  clearance: Classification,
): Promise<FoundIntent[]> {
  const id = /\.\d+$/.test(search) ? parseId(search) : undefined;
  const desk = await deskNamed(db, id?.desk ?? name);
  const visible = levelsUpTo(clearance);
  const matching = id
    ? and(gte(intents.seq, id.seq), sql`${id.seq} in (${intents.seq}, ${intents.decision})`)
    : or(sql`starts_with(${intents.symbol}, ${search.toUpperCase()})`, onDatesLike(search));
  const rows = await db
    .select()
    .from(intents)
    .where(and(eq(intents.desk, desk.id), inArray(intents.classification, visible), matching))
    .orderBy(desc(intents.seq))
    .limit(PAGE_SIZE);
  return rows.map(({ seq, decision, facts, floor, intentsToday, verdict, policyVersion }) => {
    const ids = { desk: desk.name, id: formatId(desk.name, seq), decision: formatId(desk.name, decision) };
    return { ...ids, facts, floor, intentsToday, verdict, policyVersion } as FoundIntent;
  });
}

export interface Firings {
  /** When each period starts, on the desk's clock. */
  starts: number[];
  daysEach: number;
  byRule: Record<string, number[]>;
}

/** How often each rule fired, in equal periods from the desk's first decision to now. */
export async function firingsOn(db: Database, name: string): Promise<Firings> {
  const desk = await deskNamed(db, name);
  const { time, seq } = decisions;
  const [first] = await db.select({ time }).from(decisions).where(eq(decisions.desk, desk.id)).orderBy(seq).limit(1);
  if (!first || !desk.summary) return { starts: [], daysEach: 1, byRule: {} };
  const span = desk.summary.time - first.time + 1;
  const daysEach = Math.max(1, Math.ceil(span / PERIODS / DAY_MS));
  const periodMs = daysEach * DAY_MS;
  const starts = Array.from(
    { length: Math.max(1, Math.ceil(span / periodMs)) },
    (_, index) => first.time + index * periodMs,
  );
  const rows = await totalsOf<{ rule: string; period: number; count: number }>(db, desk, {
    name: "firings",
    basis: periodMs,
    by: ["rule", "period"],
    read: (stretch) =>
      db.execute(sql`
        select rule, greatest(0, (time - ${first.time}::bigint) / ${periodMs}::bigint)::int as period, count(*)::int
        from ${ruleFirings}, unnest(rules) as rule
        where desk = ${desk.id} and ${within(ruleFirings.seq, stretch)} group by 1, 2`),
  });
  const byRule = new Map(rows.map(({ rule }) => [rule, starts.map(() => 0)]));
  for (const { rule, period, count } of rows) byRule.get(rule)?.splice(period, 1, count);
  return { starts, daysEach, byRule: Object.fromEntries(byRule) };
}

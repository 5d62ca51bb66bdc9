import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { marks } from "@/db/schema/marks";
import { TRADER_DESKS } from "@/server/orchestrator/desks/traders";
import { type DeskRecord, listDesks } from "@/server/orchestrator/registry";
import { accountOf } from "@/server/orchestrator/views/account";
import { MAX_POINTS, navHistory } from "@/server/orchestrator/views/history";
import type { Day } from "@/server/trading/market/rows";
import type { Amount } from "@/server/trading/money";
import { type RunCounts, runCounts } from "./counts";

/** As many as the chart has colours. */
const MAX_DESKS = 6;

export interface TraderView extends RunCounts {
  desk: string;
  title: string;
  summary: string;
  isSimulated: boolean;
  nav: Amount;
  /** Since the desk began, on each of the dashboard's days. */
  returns: number[];
  holdings: { symbol: string; weight: number }[];
}

export interface Dashboard {
  kind: DeskRecord["kind"];
  days: Day[];
  traders: TraderView[];
  /** Null unless all of them trade the same market from the same day. */
  buyAndHold: number[] | null;
}

/** The days of all the outlines, thinned evenly where they are too many. The first and the last stay. */
function chartDays(outlined: readonly Day[]): Day[] {
  const days = [...new Set(outlined)].sort();
  const stride = Math.ceil(days.length / MAX_POINTS);
  return days.filter((_, index) => index % stride === 0 || index === days.length - 1);
}

/** A desk that has not reached a day, or is past its end, stands where it last was. */
async function returnsOn(db: Database, desk: DeskRecord, days: Day[]): Promise<Record<"own" | "held", number[]>> {
  const [row] = await db.execute<Record<"own" | "held", number[] | null>>(sql`
    select json_agg(coalesce(round(nav / ${desk.config.startCash} - 1, 8), 0) order by day) as own,
      json_agg(coalesce(benchmark - 1, 0) order by day) as held
    from unnest(string_to_array(${days.join()}, ',')::date[]) as day left join lateral (
      select nav, benchmark from ${marks} where desk = ${desk.id} and date <= day order by date desc limit 1
    ) as mark on true`);
  return { own: row?.own ?? [], held: row?.held ?? [] };
}

/** The newest trader desks of one kind. Left out, that is the paper desks if there are any. */
export async function traderDashboard(db: Database, wanted?: DeskRecord["kind"] | null): Promise<Dashboard> {
  const all = (await listDesks(db)).filter(({ config, archivedAt }) => config.template in TRADER_DESKS && !archivedAt);
  const kind = wanted ?? (all.length === 0 || all.some((desk) => desk.kind === "paper") ? "paper" : "backtest");
  const shown = await Promise.all(
    all
      .filter((desk) => desk.kind === kind)
      .slice(-MAX_DESKS)
      .map(async (desk) => ({ desk, history: await navHistory(db, desk), counts: await runCounts(db, desk) })),
  );
  const days = chartDays(shown.flatMap(({ history }) => history.days));
  const lines = await Promise.all(shown.map(({ desk }) => returnsOn(db, desk, days)));
  const markets = new Set(shown.map(({ desk, history }) => JSON.stringify([desk.config.feed, history.days[0]])));
  const closes = shown.map(({ history }) => history.closes);
  return {
    kind,
    days,
    buyAndHold: markets.size === 1 ? (lines[closes.indexOf(Math.max(...closes))]?.held ?? null) : null,
    traders: shown.map(({ desk: { name, config, summary }, counts }, index) => {
      const template = TRADER_DESKS[config.template as keyof typeof TRADER_DESKS];
      const positions = summary ? accountOf(summary, config.startCash).positions : [];
      return {
        ...counts,
        desk: name,
        title: template.title,
        summary: template.summary,
        nav: summary?.nav ?? config.startCash,
        isSimulated: config.feed.kind === "simulated",
        returns: lines[index]?.own ?? [],
        holdings: positions.map(({ symbol, weight }) => ({ symbol, weight })),
      };
    }),
  };
}

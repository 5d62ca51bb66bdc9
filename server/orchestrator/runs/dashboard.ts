import type { Database } from "@/db/client";
import { TRADER_DESKS } from "@/server/orchestrator/desks/traders";
import { type DeskRecord, listDesks } from "@/server/orchestrator/registry";
import { accountOf } from "@/server/orchestrator/views/account";
import { navHistory } from "@/server/orchestrator/views/ledger";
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

type History = Awaited<ReturnType<typeof navHistory>>;

/** A desk that has not reached a day, or is past its end, stands where it last was. */
function returnsOn(days: readonly Day[], history: History, line: "nav" | "buyAndHold", start: Amount): number[] {
  const values = new Map(history.days.map((day, index) => [day, history[line][index]]));
  let last = Number(start);
  return days.map((day) => {
    last = values.get(day) ?? last;
    return last / Number(start) - 1;
  });
}

/** The newest trader desks of one kind. Left out, that is the paper desks if there are any. */
export async function traderDashboard(db: Database, wanted?: DeskRecord["kind"] | null): Promise<Dashboard> {
  const all = (await listDesks(db)).filter(({ config, archivedAt }) => config.template in TRADER_DESKS && !archivedAt);
  const kind = wanted ?? (all.length === 0 || all.some((desk) => desk.kind === "paper") ? "paper" : "backtest");
  const shown = await Promise.all(
    all
      .filter((desk) => desk.kind === kind)
      .slice(-MAX_DESKS)
      .map(async (desk) => ({ desk, history: await navHistory(db, desk), counts: await runCounts(db, desk.id) })),
  );
  const days = [...new Set(shown.flatMap(({ history }) => history.days))].sort();
  const markets = new Set(shown.map(({ desk, history }) => JSON.stringify([desk.config.feed, history.days[0]])));
  const longest = shown.toSorted((a, b) => b.history.days.length - a.history.days.length)[0];
  return {
    ...{ kind, days },
    buyAndHold:
      longest && markets.size === 1
        ? returnsOn(days, longest.history, "buyAndHold", longest.desk.config.startCash)
        : null,
    traders: shown.map(({ desk: { name, config, summary }, history, counts }) => {
      const template = TRADER_DESKS[config.template as keyof typeof TRADER_DESKS];
      const positions = summary ? accountOf(summary, config.startCash).positions : [];
      return {
        ...{
          ...counts,
          desk: name,
          title: template.title,
          summary: template.summary,
          nav: summary?.nav ?? config.startCash,
        },
        isSimulated: config.feed.kind === "simulated",
        returns: returnsOn(days, history, "nav", config.startCash),
        holdings: positions.map(({ symbol, weight }) => ({ symbol, weight })),
      };
    }),
  };
}

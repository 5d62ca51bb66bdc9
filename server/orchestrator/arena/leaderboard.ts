import { mean } from "simple-statistics";
import type { Database } from "@/db/client";
import { Attested } from "@/server/agents/arena/events";
import { STRATEGIES } from "@/server/agents/arena/strategies/all";
import { EventStore } from "@/server/mesh/event-store";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { round } from "@/server/platform/numbers";
import { type Amount, cents, sum } from "@/server/trading/money";
import { ofType } from "./of-type";

export interface Standing {
  strategy: string;
  role: string;
  riskAppetite: number;
  trust: number | null;
  /** Sales attested to it, and those that made money. */
  trades: number;
  wins: number;
  /** Each backer of a trade is credited with all of it, so these do not add up to the desk's. */
  profit: Amount;
  /** Means. Null with no trade. */
  scores: Record<"return" | "timing" | "risk" | "overall", number> | null;
}

/** The best mean score first. */
export async function leaderboard(db: Database, desk: DeskRecord): Promise<Standing[]> {
  const records = await new EventStore(db, desk).read(await ofType(db, desk, Attested));
  const attested = records
    .map(({ event }) => event)
    .filter(Attested.is)
    .flatMap(({ payload: { profit, backers } }) =>
      backers.map(({ strategy, scores, score }) => ({ strategy, profit, ...scores, overall: score })),
    );
  return STRATEGIES.map(({ id, role, disposition }): Standing => {
    const own = attested.filter(({ strategy }) => strategy === id);
    const average = (part: keyof NonNullable<Standing["scores"]>): number =>
      round(mean(own.map((trade) => trade[part])));
    return {
      ...{ strategy: id, role, riskAppetite: disposition.riskAppetite, trades: own.length },
      trust: desk.summary?.agents.find((agent) => agent.id === id)?.trust ?? null,
      wins: own.filter(({ profit }) => Number(profit) > 0).length,
      profit: cents(sum(own.map(({ profit }) => profit))),
      scores:
        own.length > 0
          ? { return: average("return"), timing: average("timing"), risk: average("risk"), overall: average("overall") }
          : null,
    };
  }).sort((a, b) => (b.scores?.overall ?? -1) - (a.scores?.overall ?? -1));
}

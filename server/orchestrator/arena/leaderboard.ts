import { and } from "drizzle-orm";
import type { Database } from "@/db/client";
import { within } from "@/db/rollup";
import { events } from "@/db/schema/events";
import { Attested } from "@/server/agents/arena/events";
import { STRATEGIES } from "@/server/agents/arena/strategies/all";
import { EventStore } from "@/server/mesh/event-store";
import { ofType } from "@/server/mesh/of-type";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { totalsOf } from "@/server/orchestrator/views/totals";
import { round } from "@/server/platform/numbers";
import { type Amount, cents } from "@/server/trading/money";

interface Standing {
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
  const totals = await totalsOf(db, desk, {
    name: "attestations",
    by: ["strategy"],
    read: async (stretch) =>
      (await new EventStore(db, desk).read(and(await ofType(db, desk, [Attested]), within(events.seq, stretch))))
        .map(({ event }) => event)
        .filter(Attested.is)
        .flatMap(({ payload: { profit, backers } }) =>
          backers.map(({ strategy, scores, score }) => ({
            strategy,
            profit,
            trades: 1,
            wins: Number(Number(profit) > 0),
            ...scores,
            overall: score,
          })),
        ),
  });
  return STRATEGIES.map(({ id, role, disposition }): Standing => {
    const own = totals.find(({ strategy }) => strategy === id);
    const { trades = 0, wins = 0, profit = 0 } = own ?? {};
    const mean = (part: keyof NonNullable<Standing["scores"]>): number => round((own?.[part] ?? 0) / trades);
    return {
      strategy: id,
      role,
      riskAppetite: disposition.riskAppetite,
      trades,
      wins,
      profit: cents(profit),
      trust: desk.summary?.agents.find((agent) => agent.id === id)?.trust ?? null,
      scores: own
        ? { return: mean("return"), timing: mean("timing"), risk: mean("risk"), overall: mean("overall") }
        : null,
    };
  }).sort((a, b) => (b.scores?.overall ?? -1) - (a.scores?.overall ?? -1));
}

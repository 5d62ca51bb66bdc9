import { count, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import { fills } from "@/db/schema/fills";
import { marks } from "@/db/schema/marks";
import { levelName } from "@/server/governance/trust/autonomy";
import { formatId } from "@/server/mesh/ids";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { type Amount, cents } from "@/server/trading/money";
import { deskNamed } from "./registry";
import { runCounts } from "./runs/counts";

export interface Performance {
  return: number;
  maxDrawdown: number;
}

export interface BacktestReport {
  desk: string;
  from: string | null;
  to: string | null;
  decisions: number;
  events: number;
  startCash: Amount;
  cash: Amount;
  nav: Amount;
  dividends: Amount;
  positions: Record<string, Amount>;
  fills: (Pick<
    typeof fills.$inferSelect,
    "decidedOn" | "filledOn" | "symbol" | "side" | "quantity" | "price" | "fee"
  > & { decision: string })[];
  /** Decisions by how they ended. */
  results: Record<string, number>;
  dissent: number;
  escalations: number;
  performance: { desk: Performance; buyAndHold: Performance };
  agents: { id: string; level: string; granted: boolean; trust: number; everEligible: boolean }[];
  /** A trader desk's cycles. The council has none. */
  runs: { completed: number; failed: number };
}

/** From a series that starts at 1. */
function performanceOf(values: readonly number[]): Performance {
  let peak = 1;
  let maxDrawdown = 0;
  for (const value of values) {
    peak = Math.max(peak, value);
    maxDrawdown = Math.max(maxDrawdown, 1 - value / peak);
  }
  return { return: round((values.at(-1) ?? 1) - 1), maxDrawdown: round(maxDrawdown) };
}

export async function backtestReport(db: Database, name: string): Promise<BacktestReport> {
  const desk = await deskNamed(db, name);
  const summary = required(desk.summary, "summary");
  const [days, filled, groups] = await Promise.all([
    db.select().from(marks).where(eq(marks.desk, desk.id)).orderBy(marks.date),
    db.select().from(fills).where(eq(fills.desk, desk.id)).orderBy(fills.seq),
    db
      .select({
        result: decisions.result,
        all: count(),
        dissent: count(sql`nullif(${decisions.dissent}, false)`),
        escalated: count(sql`nullif(${decisions.escalated}, false)`),
      })
      .from(decisions)
      .where(eq(decisions.desk, desk.id))
      .groupBy(decisions.result)
      .orderBy(decisions.result),
  ]);
  const { completed, failed } = await runCounts(db, desk.id);
  const total = (column: "all" | "dissent" | "escalated"): number =>
    groups.reduce((sum, group) => sum + group[column], 0);

  return {
    desk: name,
    from: days[0]?.date ?? null,
    to: days.at(-1)?.date ?? null,
    decisions: total("all"),
    events: desk.lastSeq,
    startCash: cents(desk.config.startCash),
    cash: summary.cash,
    nav: summary.nav,
    dividends: summary.dividends,
    positions: Object.fromEntries(summary.positions.map(({ symbol, quantity }) => [symbol, quantity]).sort()),
    fills: filled.map(({ desk: _desk, seq: _seq, order: _order, decision, ...fill }) => ({
      decision: formatId(name, decision),
      ...fill,
    })),
    results: Object.fromEntries(groups.map(({ result, all }) => [result ?? "open", all])),
    dissent: total("dissent"),
    escalations: total("escalated"),
    performance: {
      desk: performanceOf(days.map(({ nav }) => Number(nav) / Number(desk.config.startCash))),
      buyAndHold: performanceOf(days.map(({ benchmark }) => benchmark)),
    },
    agents: summary.agents.map(({ id, level, granted, trust, everEligible }) => ({
      id,
      level: levelName(level),
      granted,
      trust: round(trust),
      everEligible,
    })),
    runs: { completed, failed },
  };
}

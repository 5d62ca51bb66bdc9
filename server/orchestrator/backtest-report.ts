import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { fills } from "@/db/schema/fills";
import { levelName } from "@/server/governance/trust/autonomy";
import { formatId } from "@/server/mesh/ids";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { type Amount, cents } from "@/server/trading/money";
import { type DeskRecord, deskNamed } from "./registry";
import { runCounts } from "./runs/counts";
import { type Performance, performanceOf } from "./views/history";
import { decisionTotals, totalOf } from "./views/totals";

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

/** A report without its list of fills, which is all that grows with a desk's history. */
export async function reportFigures(db: Database, desk: DeskRecord): Promise<Omit<BacktestReport, "fills">> {
  const summary = required(desk.summary, "summary");
  const [{ from, to, performance }, groups, { completed, failed }] = await Promise.all([
    performanceOf(db, desk),
    decisionTotals(db, desk),
    runCounts(db, desk),
  ]);
  return {
    desk: desk.name,
    from,
    to,
    decisions: totalOf(groups, "all"),
    events: desk.lastSeq,
    startCash: cents(desk.config.startCash),
    cash: summary.cash,
    nav: summary.nav,
    dividends: summary.dividends,
    positions: Object.fromEntries(summary.positions.map(({ symbol, quantity }) => [symbol, quantity]).sort()),
    results: Object.fromEntries(groups.map(({ result, all }) => [result, all])),
    dissent: totalOf(groups, "dissent"),
    escalations: totalOf(groups, "escalated"),
    performance,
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

export async function backtestReport(db: Database, name: string): Promise<BacktestReport> {
  const desk = await deskNamed(db, name);
  const filled = await db.select().from(fills).where(eq(fills.desk, desk.id)).orderBy(fills.seq);
  return {
    ...(await reportFigures(db, desk)),
    fills: filled.map(({ desk: _desk, seq: _seq, order: _order, decision, ...fill }) => ({
      decision: formatId(name, decision),
      ...fill,
    })),
  };
}

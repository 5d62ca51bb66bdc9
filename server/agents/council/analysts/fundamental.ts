import { daysBetween } from "@/server/trading/market/calendar";
import { splitFactorOf } from "@/server/trading/market/market";
import { type Analyst, combine, lean } from "./analyst";

/** A year, and time to file the next report. */
const STALE_AFTER_DAYS = 550;

/** The usual value and the spread of each measure among large companies. */
const NORMS = {
  earningsYield: [0.05, 0.03],
  revenueGrowth: [0.04, 0.12],
  profitGrowth: [0.05, 0.3],
  returnOnEquity: [0.16, 0.15],
} as const;

function growth(now: number | null, before: number | null | undefined): number | null {
  return now !== null && before ? (now - before) / Math.abs(before) : null;
}

export const fundamental: Analyst = {
  id: "fundamental",
  role: "Reads the latest annual report: earnings yield, growth and return on equity",
  analyse(symbol, market) {
    const reports = market.fundamentals(symbol);
    const report = reports.latest();
    const bar = market.bars(symbol).latest();
    if (!report || !bar) return { abstained: "No annual report yet" };
    if (daysBetween(report.knownAt, market.day) > STALE_AFTER_DAYS) return { abstained: "The last report is too old" };

    const before = reports.last(3).findLast(({ fiscalYear }) => fiscalYear === report.fiscalYear - 1);
    // Earnings are per share as filed, so a split since then must not make the stock look cheap.
    const splits = splitFactorOf(
      market
        .actions(symbol)
        .from(0)
        .filter(({ date }) => date > report.knownAt),
    );
    const { epsDiluted, netIncome, equity } = report;
    const measures = {
      earningsYield: epsDiluted === null ? null : epsDiluted / splits / bar.close,
      revenueGrowth: growth(report.revenue, before?.revenue),
      profitGrowth: growth(netIncome, before?.netIncome),
      returnOnEquity: netIncome !== null && equity !== null && equity > 0 ? netIncome / equity : null,
    };
    const known = Object.entries(measures).filter((entry): entry is [keyof typeof NORMS, number] => entry[1] !== null);
    if (known.length === 0) return { abstained: "The report has no usable figures" };
    return {
      score: combine(known.map(([name, value]) => lean(value, NORMS[name][0], NORMS[name][1]))),
      confidence: 0.35 + 0.1 * known.length,
      evidence: Object.fromEntries(known),
    };
  },
};

import { daysBetween } from "./calendar";
import { type MarketView, splitFactorOf } from "./market";
import type { Fundamentals } from "./rows";

/** A year, and time to file the next report. */
const STALE_AFTER_DAYS = 550;

interface Reading {
  report: Fundamentals;
  earningsYield: number | null;
  revenueGrowth: number | null;
  profitGrowth: number | null;
  returnOnEquity: number | null;
}

function growth(now: number | null, before: number | null | undefined): number | null {
  return now !== null && before ? (now - before) / Math.abs(before) : null;
}

/** The latest annual report and what follows from it at today's price. Undefined with none, or only a stale one. */
export function latestReport(market: MarketView, symbol: string): Reading | undefined {
  const reports = market.fundamentals(symbol);
  const report = reports.latest();
  const bar = market.bars(symbol).latest();
  if (!report || !bar || daysBetween(report.knownAt, market.day) > STALE_AFTER_DAYS) return undefined;

  const before = reports.last(3).findLast(({ fiscalYear }) => fiscalYear === report.fiscalYear - 1);
  // Earnings are per share as filed, so a split since then must not make the stock look cheap.
  const splits = splitFactorOf(
    market
      .actions(symbol)
      .from(0)
      .filter(({ date }) => date > report.knownAt),
  );
  const { epsDiluted, netIncome, equity } = report;
  return {
    report,
    earningsYield: epsDiluted === null ? null : epsDiluted / splits / bar.close,
    revenueGrowth: growth(report.revenue, before?.revenue),
    profitGrowth: growth(netIncome, before?.netIncome),
    returnOnEquity: netIncome !== null && equity !== null && equity > 0 ? netIncome / equity : null,
  };
}

import { formatPercent } from "@/server/platform/figures";
import { clamp } from "@/server/platform/numbers";
import { latestReport } from "@/server/trading/market/reports";
import type { Philosophy } from "./philosophy";

export const value: Philosophy = {
  id: "value",
  title: "Value",
  summary: "Buys steady profits and cash flow at a low price, and waits.",
  personality: `You are a patient value investor. You buy part of a business, and only with a margin of safety.
You look for steady profits, real cash flow and a sound balance sheet at a low price. A rising price or an exciting story is no reason to buy.
You would rather hold cash than overpay, and you sell when the price has caught up with the value or the business has decayed.`,
  measure: "earnings and cash flow for the price",
  needsReports: true,
  holds: 7,
  keeps: 11,
  screen: (market, symbols) =>
    symbols.flatMap((symbol) => {
      const { report, earningsYield = null } = latestReport(market, symbol) ?? {};
      if (!report || earningsYield === null) return [];
      const { operatingCashFlow, netIncome } = report;
      // Earnings that no cash stands behind count for less. The bounds keep a bank's swings from deciding.
      const cover = operatingCashFlow !== null && netIncome ? clamp(operatingCashFlow / netIncome, 0.75, 1.25) : 1;
      const thesis = `It earned ${formatPercent(earningsYield)} of its price in fiscal ${report.fiscalYear}.`;
      return { symbol, score: earningsYield * cover, target: earningsYield > 0 ? 0.125 : 0, thesis };
    }),
};

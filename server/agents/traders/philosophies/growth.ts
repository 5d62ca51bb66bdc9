import { formatPercent } from "@/server/platform/figures";
import { changeOver } from "@/server/trading/market/figures";
import { latestReport } from "@/server/trading/market/reports";
import type { Philosophy } from "./philosophy";

const NINE_MONTHS = 189;
/** A point of sales growth lasts longer than a point of price, so it counts for more. */
const MOMENTUM_WEIGHT = 0.4;

export const growth: Philosophy = {
  id: "growth",
  title: "Disruptive growth",
  summary: "Concentrates on the companies whose sales and prices are rising fastest.",
  personality: `You invest in disruptive growth. You look for companies that are changing their industry, and whose sales show it.
You think five years ahead, accept high prices and sharp swings, and concentrate on your best ideas.
You add to winners, and sell when growth stalls, never merely because the price has risen.`,
  measure: "growth in sales and in price",
  holds: 4,
  keeps: 8,
  screen: (market, symbols) =>
    symbols.flatMap((symbol) => {
      const momentum = changeOver(market, symbol, NINE_MONTHS);
      if (momentum === null) return [];
      const sales = latestReport(market, symbol)?.revenueGrowth ?? null;
      const reported = sales === null ? "" : `, and its sales ${formatPercent(sales, { signed: true })} in a year`;
      const thesis = `Its price has moved ${formatPercent(momentum, { signed: true })} in nine months${reported}.`;
      const score = (sales ?? 0) + MOMENTUM_WEIGHT * momentum;
      return { symbol, score, target: score > 0 ? 0.2 : 0, thesis };
    }),
};

import { formatPercent } from "@/server/platform/figures";
import { volatilityOf } from "@/server/trading/portfolio/risk-figures";
import type { Philosophy } from "./philosophy";

const HOLDS = 8;
const INVESTED = 0.9;
const LEAST_HISTORY_DAYS = 60;
/** Each calmer name in the same sector makes a name count as this much riskier. */
const CROWDING = 0.15;

export const parity: Philosophy = {
  id: "parity",
  title: "Risk parity",
  summary: "Spreads its risk evenly over calm names in many sectors.",
  personality: `You are a systematic risk-parity investor. You do not forecast winners. You balance risk, so that no name, sector or kind of economy can do much harm.
You size each position inversely to its volatility, prefer names that do not move together, and add in small steps.
You trade only to bring the balance back.`,
  measure: "calm, spread over sectors",
  holds: HOLDS,
  keeps: 14,
  screen(market, symbols) {
    const peers = new Map<string, number>();
    const ranked = symbols
      .filter((symbol) => market.bars(symbol).length >= LEAST_HISTORY_DAYS)
      .map((symbol) => ({ symbol, volatility: volatilityOf(market, symbol) }))
      .filter(({ volatility }) => volatility > 0)
      .sort((a, b) => a.volatility - b.volatility)
      .map(({ symbol, volatility }) => {
        const calmer = peers.get(market.sector(symbol)) ?? 0;
        peers.set(market.sector(symbol), calmer + 1);
        return { symbol, volatility, score: -volatility * (1 + CROWDING * calmer) };
      })
      .sort((a, b) => b.score - a.score);
    const calm = ranked.slice(0, HOLDS).reduce((sum, { volatility }) => sum + 1 / volatility, 0);
    return ranked.map(({ symbol, volatility, score }) => ({
      symbol,
      score,
      target: INVESTED / volatility / calm,
      thesis: `Its volatility is ${formatPercent(volatility)} a year, in ${market.sector(symbol)}.`,
    }));
  },
};

import { opinion } from "@/server/agents/opinions";
import { closesOf, stretchOf, stretchWords } from "@/server/agents/price-figures";
import type { RuleStrategy } from "./strategy";

const DAYS = 20;
const STRETCHED = 2;

export const meanReversion: RuleStrategy = {
  id: "mean-reversion",
  role: "Buys two deviations below the 20-day mean, and sells as far above it",
  disposition: { riskAppetite: 0.5, suits: { slump: 1, surge: 0.7, review: 0.5, request: 0.7 } },
  evaluate({ symbol, market }) {
    const closes = closesOf(market, symbol, DAYS);
    const stretch = stretchOf(closes);
    if (closes.length < DAYS || Math.abs(stretch) < STRETCHED) return [];
    return [
      {
        symbol,
        ...opinion(stretch < 0 ? "buy" : "sell", stretch / STRETCHED, stretchWords(stretch, "its 20-day mean")),
      },
    ];
  },
};

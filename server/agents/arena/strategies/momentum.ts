import { opinion } from "@/server/agents/opinions";
import { moveWords } from "@/server/agents/price-figures";
import { changeOver } from "@/server/trading/market/figures";
import type { RuleStrategy } from "./strategy";

const DAYS = 60;
const TREND = 0.08;

export const momentum: RuleStrategy = {
  id: "momentum",
  role: "Buys what has risen for a quarter and a month, and sells what has turned down",
  disposition: {
    riskAppetite: 0.8,
    suits: { surge: 1, review: 0.6, earnings: 0.5, news: 0.4, slump: 0.2, request: 0.7 },
  },
  evaluate({ symbol, market }) {
    const [quarter, month] = [changeOver(market, symbol, DAYS), changeOver(market, symbol, 20)];
    if (quarter === null || month === null) return [];
    const option = quarter > TREND && month > 0 ? "buy" : quarter < -TREND / 2 && month < 0 ? "sell" : "hold";
    return [{ symbol, ...opinion(option, quarter / TREND, `${moveWords(quarter, DAYS)}. ${moveWords(month, 20)}.`) }];
  },
};

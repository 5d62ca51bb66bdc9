import { opinion } from "@/server/agents/opinions";
import { closesOf, percent } from "@/server/agents/price-figures";
import { regimeOf } from "@/server/trading/market/regime";
import { volatilityOf } from "@/server/trading/portfolio/risk-figures";
import type { RuleStrategy } from "./strategy";

const DAYS = 60;
const STOP = 0.12;
const WILD = 0.45;

export const defensive: RuleStrategy = {
  id: "defensive",
  role: "Sells what has fallen far from its high, and holds back in wild names and falling markets",
  disposition: { riskAppetite: 0.1, suits: { slump: 1, review: 0.8, earnings: 0.4, news: 0.3, request: 0.7 } },
  evaluate({ symbol, market }) {
    const closes = closesOf(market, symbol, DAYS);
    const fall = 1 - (closes.at(-1) ?? 0) / Math.max(...closes);
    if (fall > STOP) return [{ symbol, ...opinion("sell", fall / STOP, `${percent(fall)} below its 60-day high`) }];
    const volatility = volatilityOf(market, symbol);
    if (volatility > WILD)
      return [{ symbol, ...opinion("hold", volatility / WILD, `Volatility is ${percent(volatility)}`) }];
    return regimeOf(market) === "volatile-down"
      ? [{ symbol, ...opinion("hold", 1, "The market is falling and volatile") }]
      : [];
  },
};

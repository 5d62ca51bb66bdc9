import type { AccountFacts } from "@/server/governance/policy/facts";
import type { Policy } from "@/server/governance/policy/policy";
import type { MarketView } from "@/server/trading/market/market";
import { valueAtRisk } from "@/server/trading/portfolio/risk-figures";
import type { Valuation } from "@/server/trading/portfolio/valuation";
import { type LimitUse, limitUses } from "./grade";

/** How much of each limit the account uses as it stands, open buys included. */
export function standingLimits(
  policies: readonly Policy[],
  { portfolio, risk }: AccountFacts,
  { exposure }: Valuation,
  market: MarketView,
): LimitUse[] {
  const weights = new Map([...exposure].map(([symbol, value]) => [symbol, value.toNumber() / portfolio.nav]));
  const sectors = new Map<string, number>();
  let gross = 0;
  for (const [symbol, weight] of weights) {
    const sector = market.sector(symbol);
    sectors.set(sector, weight + (sectors.get(sector) ?? 0));
    gross += weight;
  }
  const measures = {
    "gross-exposure": gross,
    "name-cap": Math.max(0, ...weights.values()),
    "sector-cap": Math.max(0, ...sectors.values()),
    "open-names": weights.size,
    "value-at-risk": valueAtRisk(market, weights).var95,
    drawdown: risk.drawdown,
    "day-loss": Math.max(0, risk.dayLoss),
    "losing-streak": risk.losingStreak,
    "orders-per-day": portfolio.ordersToday,
  };
  return limitUses(measures, policies);
}

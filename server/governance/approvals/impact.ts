import type { Check } from "@/server/governance/check";
import { decimal } from "@/server/trading/money";
import type { TradeDetail } from "./trade-request";

/** A figure before the order, and as it would stand if the order filled at its limit. */
export interface Change {
  label: string;
  unit: "shares" | "dollars" | "share-of-nav";
  /** Null where only the figure after was measured. */
  before: string | null;
  after: string;
  limit?: number;
}

/** `checks` are those that the gate recorded when the order was filed, and give each limit as it stood then. */
export function impactOf({ terms, facts, worstCaseCost }: TradeDetail, checks: readonly Check[]): Change[] {
  const { position, portfolio, risk, order } = facts;
  const added = position.valueAfter - position.value;
  const limited = (label: string, rule: string, before: number | null, after: number): Change => {
    const limits = checks.flatMap(({ id, limit }) => (id === rule && typeof limit === "number" ? limit : []));
    const limit = limits.length > 0 ? Math.min(...limits) : undefined;
    return {
      label,
      unit: "share-of-nav",
      before: before === null ? null : String(before),
      after: String(after),
      limit,
    };
  };
  const exposure = (label: string, rule: string, after: number, change = added): Change =>
    limited(label, rule, (after - change) / portfolio.nav, after / portfolio.nav);
  const shares = decimal(terms.quantity).times(terms.side === "buy" ? 1 : -1);
  return [
    {
      label: "Shares held",
      unit: "shares",
      before: String(position.quantity),
      after: shares.plus(position.quantity).toString(),
    },
    {
      label: "Free cash",
      unit: "dollars",
      before: String(portfolio.cash),
      after: decimal(portfolio.cash).minus(worstCaseCost).toFixed(2),
    },
    ...(terms.side === "buy" ? [exposure("Order size", "order-size", order.recentNotional, order.notional)] : []),
    exposure(`Position in ${terms.symbol}`, "name-cap", position.valueAfter),
    exposure(`Sector: ${order.sector}`, "sector-cap", position.sectorValueAfter),
    exposure("Gross exposure", "gross-exposure", portfolio.exposureAfter),
    limited("One-day VaR, 95%", "value-at-risk", null, risk.var95),
  ];
}

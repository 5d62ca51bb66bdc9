import type { GateInputs } from "@/server/governance/gates/checks";
import { priceDeviation } from "@/server/governance/gates/facts";
import type { Policy } from "@/server/governance/policy/policy";
import { grade, limitUses, measuresOf } from "@/server/governance/risk/grade";
import { type Decimal, decimal } from "@/server/trading/money";
import { notionalOf, type Terms, worstCaseCost } from "@/server/trading/orders/terms";

export type Measured = NonNullable<GateInputs["order"]>;

/**
 * What the gate would have read for other terms at another price. The rest of the account stays as recorded,
 * and so does value at risk, which needs a year of prices.
 */
export function withTerms(
  { standing, facts }: Measured,
  terms: Terms,
  price: number,
  policies: readonly Policy[],
): Measured {
  const { order, position, portfolio, risk, market, agent } = facts;
  const isBuy = terms.side === "buy";
  const notional = notionalOf(terms);
  const moreNotional = notional.minus(order.notional);
  const moreExposure = isBuy ? moreNotional : decimal(order.quantity).minus(terms.quantity).times(market.lastPrice);
  const moved = (figure: number, by: Decimal): number => by.plus(figure).toNumber();

  const recentNotional = moved(order.recentNotional, moreNotional);
  const valueAfter = moved(position.valueAfter, moreExposure);
  const sectorValueAfter = moved(position.sectorValueAfter, moreExposure);
  const { side } = terms;
  const measures = measuresOf({
    side,
    recentNotional,
    valueAfter,
    sectorValueAfter,
    nav: portfolio.nav,
    drawdown: risk.drawdown,
  });
  return {
    standing: { ...standing, needed: isBuy ? worstCaseCost(terms).toString() : terms.quantity },
    facts: {
      ...facts,
      order: {
        ...order,
        quantity: Number(terms.quantity),
        limitPrice: Number(terms.limitPrice),
        notional: notional.toNumber(),
        recentNotional,
        priceDeviation: priceDeviation(terms, price),
      },
      position: { ...position, valueAfter, sectorValueAfter },
      portfolio: { ...portfolio, exposureAfter: moved(portfolio.exposureAfter, moreExposure) },
      risk: { ...risk, ...grade(limitUses(measures, policies, agent)) },
      market: { ...market, lastPrice: price },
    },
  };
}

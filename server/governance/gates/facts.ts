import type { AccountFacts, Facts } from "@/server/governance/policy/facts";
import { grade, type LimitUse, limitUses, measuresOf } from "@/server/governance/risk/grade";
import { outlookFacts } from "@/server/governance/risk/outlook";
import { levelOf } from "@/server/governance/trust/autonomy";
import { trustOf } from "@/server/governance/trust/trust";
import type { StateReader } from "@/server/mesh/projection";
import { MINUTE_MS } from "@/server/platform/durations";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { exchangeTime } from "@/server/trading/market/calendar";
import type { MarketView } from "@/server/trading/market/market";
import { lastPrice } from "@/server/trading/market/tape";
import { type Decimal, decimal, ratio, sum, ZERO } from "@/server/trading/money";
import { orders } from "@/server/trading/orders/open-orders";
import { notionalOf, type Terms } from "@/server/trading/orders/terms";
import { book, positionIn } from "@/server/trading/portfolio/book";
import { valueAtRisk, volatilityOf } from "@/server/trading/portfolio/risk-figures";
import type { Valuation } from "@/server/trading/portfolio/valuation";
import { policiesInForce } from "./policy-in-force";

const ADD_UP_WINDOW_MS = 10 * MINUTE_MS;

export interface Candidate {
  /** Set once the order holds a reservation, which must not count against the order itself. */
  id?: number;
  terms: Terms;
  agent: { id: string; space: string };
  confidence: number;
  consensus: Facts["consensus"];
}

function shortfall(value: Decimal, from: string): number {
  return ratio(decimal(from).minus(value), from);
}

export function priceDeviation({ limitPrice }: Terms, price: number): number {
  return ratio(decimal(limitPrice).minus(price).abs(), price);
}

export function accountFacts(
  state: StateReader,
  { nav, freeCash }: Valuation,
  time: number,
  without?: number,
): AccountFacts {
  const { peakNav, openingNav, losingStreak, daysSinceLoss } = state.read(book);
  const earlier = state.read(orders).today.filter(({ id }) => without === undefined || id < without);
  return {
    portfolio: {
      nav: nav.toNumber(),
      cash: freeCash.toNumber(),
      ordersLastMinute: earlier.filter(({ at }) => time - at < MINUTE_MS).length,
      ordersToday: earlier.length,
    },
    risk: {
      drawdown: Math.max(0, shortfall(nav, peakNav)),
      dayLoss: shortfall(nav, openingNav),
      losingStreak,
      daysSinceLoss,
    },
    time: exchangeTime(time),
  };
}

function exposureAfter(
  { symbol, side, quantity, limitPrice }: Terms,
  price: number,
  value: Valuation,
): Map<string, Decimal> {
  const after = new Map(value.exposure);
  const change = side === "buy" ? notionalOf({ quantity, limitPrice }) : decimal(quantity).times(-price);
  const inName = change.plus(after.get(symbol) ?? ZERO);
  if (inName.gt(0)) after.set(symbol, inName);
  else after.delete(symbol);
  return after;
}

/** Everything that a rule may ask about an order, and how much of the four graded limits it would use. */
export function orderFacts(
  { id, terms, agent, confidence, consensus }: Candidate,
  value: Valuation,
  market: MarketView,
  { state, time }: { state: StateReader; time: number },
): { facts: Facts; uses: LimitUse[] } {
  const { symbol, side } = terms;
  const { price } = required(lastPrice(state, symbol), `price of ${symbol}`);
  const account = accountFacts(state, value, time, id);
  const { nav } = account.portfolio;
  const sector = market.sector(symbol);
  const after = exposureAfter(terms, price, value);
  const valueAfter = after.get(symbol)?.toNumber() ?? 0;
  const sectorValueAfter = sum(
    [...after].filter(([name]) => market.sector(name) === sector).map(([, amount]) => amount),
  ).toNumber();
  const recent = state
    .read(orders)
    .today.filter((order) => order.symbol === symbol && order.side === side && time - order.at < ADD_UP_WINDOW_MS)
    .filter((order) => id === undefined || order.id < id);
  const recentNotional = sum(recent.map(({ notional }) => notional))
    .plus(notionalOf(terms))
    .toNumber();

  const { drawdown } = account.risk;
  const measures = measuresOf({ side, recentNotional, valueAfter, sectorValueAfter, nav, drawdown });
  const uses = limitUses(measures, policiesInForce(state), agent);
  const { var95, var99 } = valueAtRisk(
    market,
    new Map([...after].map(([name, amount]) => [name, amount.toNumber() / nav])),
  );

  const facts: Facts = {
    order: {
      symbol,
      sector,
      side,
      confidence,
      recentNotional,
      quantity: Number(terms.quantity),
      limitPrice: Number(terms.limitPrice),
      notional: notionalOf(terms).toNumber(),
      priceDeviation: priceDeviation(terms, price),
    },
    position: {
      quantity: Number(positionIn(state, symbol)?.quantity ?? 0),
      value: value.exposure.get(symbol)?.toNumber() ?? 0,
      valueAfter,
      sectorValueAfter,
    },
    portfolio: { exposureAfter: sum([...after.values()]).toNumber(), namesAfter: after.size, ...account.portfolio },
    risk: {
      var95: round(var95, 6),
      var99: round(var99, 6),
      volatility: round(volatilityOf(market, symbol)),
      ...account.risk,
      ...grade(uses),
    },
    outlook: outlookFacts(id, terms, state),
    consensus,
    agent: { id: agent.id, space: agent.space, level: levelOf(agent.id, state), trust: trustOf(agent.id, state) },
    market: { lastPrice: price, historyDays: market.bars(symbol).length },
    time: account.time,
  };
  return { facts, uses };
}

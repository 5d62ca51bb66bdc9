import { WEEKDAYS } from "@/server/trading/market/rows";
import { LOWEST_SCORE, riskLevelOf } from "@/server/trading/portfolio/risk-levels";
import type { Scalar } from "./expression";
import type { Facts } from "./facts";

type Stated = { [Group in keyof Facts]: Partial<Facts[Group]> };

const NAV = 100_000;
const PRICE = 100;
/** Small enough to trip no sensible limit. */
const ORDER_SHARE_OF_NAV = 0.01;

function grouped(byPath: Record<string, Scalar>): Stated {
  const stated = {
    order: {},
    position: {},
    portfolio: {},
    risk: {},
    outlook: {},
    consensus: {},
    agent: {},
    market: {},
    time: {},
  };
  for (const [path, value] of Object.entries(byPath)) {
    const [group, field] = path.split(".") as [keyof Facts, string];
    Object.assign(stated[group], { [field]: value });
  }
  return stated;
}

function smallNotional({ order, position, portfolio }: Stated): number {
  if (position.value !== undefined && position.valueAfter !== undefined) {
    return Math.abs(position.valueAfter - position.value);
  }
  const totals = [position.valueAfter, position.sectorValueAfter, portfolio.exposureAfter];
  const ceilings = [order.recentNotional, ...(order.side === "sell" ? [position.value] : totals)];
  return Math.min((portfolio.nav ?? NAV) * ORDER_SHARE_OF_NAV, ...ceilings.map((ceiling) => ceiling ?? Infinity));
}

function exampleOrder(stated: Stated, symbol: string): Pick<Facts, "order" | "market"> {
  const { order, market } = stated;
  const markup = 1 + (order.side === "sell" ? -1 : 1) * (order.priceDeviation ?? 0);
  const impliedPrice = order.notional && order.quantity ? order.notional / order.quantity : undefined;
  const limitPrice = order.limitPrice ?? impliedPrice ?? (market.lastPrice ?? PRICE) * markup;
  const lastPrice = market.lastPrice ?? limitPrice / markup;
  const notional =
    order.notional ?? (order.quantity === undefined ? smallNotional(stated) : order.quantity * limitPrice);
  return {
    order: {
      symbol,
      sector: "Technology",
      side: "buy",
      quantity: notional / limitPrice,
      limitPrice,
      notional,
      recentNotional: notional,
      priceDeviation: Math.abs(limitPrice - lastPrice) / lastPrice,
      confidence: 0.8,
      ...order,
    },
    market: { lastPrice, historyDays: 250, ...market },
  };
}

function exampleAccount(stated: Stated, order: Facts["order"], price: number): Pick<Facts, "position" | "portfolio"> {
  const { position, portfolio } = stated;
  const change = order.side === "buy" ? order.notional : -order.notional;
  const held = position.quantity === undefined ? undefined : position.quantity * price;
  const earlier = order.side === "buy" ? order.recentNotional - order.notional : order.notional;
  const value = position.value ?? held ?? Math.max(0, (position.valueAfter ?? earlier + change) - change);
  const valueAfter = position.valueAfter ?? value + change;
  const sectorValueAfter = position.sectorValueAfter ?? valueAfter;
  const exposureAfter = portfolio.exposureAfter ?? sectorValueAfter;
  const nav = portfolio.nav ?? NAV;
  return {
    position: { quantity: value / price, value, valueAfter, sectorValueAfter, ...position },
    portfolio: {
      nav,
      cash: Math.max(0, nav - (exposureAfter - change)),
      exposureAfter,
      namesAfter: exposureAfter > 0 ? 1 : 0,
      ordersLastMinute: 0,
      ordersToday: portfolio.ordersLastMinute ?? 0,
      ...portfolio,
    },
  };
}

function exampleRisk({ risk }: Stated): Facts["risk"] {
  const score = risk.score ?? (risk.level ? LOWEST_SCORE[risk.level] : 0.1);
  const var95 = risk.var95 ?? Math.min(0.005, risk.var99 ?? Infinity);
  return {
    var95,
    var99: var95 * 1.4,
    volatility: 0.25,
    score,
    level: riskLevelOf(score),
    drawdown: Math.max(0, risk.dayLoss ?? 0),
    dayLoss: 0,
    losingStreak: 0,
    daysSinceLoss: risk.losingStreak ? 0 : 30,
    ...risk,
  };
}

function exampleTime({ time }: Stated): Facts["time"] {
  // 7 January 2024 was a Sunday.
  const date = time.date ?? `2024-01-${String(7 + WEEKDAYS.indexOf(time.weekday ?? "wed")).padStart(2, "0")}`;
  return { date, weekday: WEEKDAYS[new Date(date).getUTCDay()] ?? "wed", hour: 11, minute: 0, ...time };
}

/**
 * Completes the facts that an example states, by path, into a small buy on a quiet $100,000 account.
 * What is stated stays as it is, and what depends on it follows.
 */
export function exampleFacts(byPath: Record<string, Scalar> = {}, symbol = "EXAMPLE"): Facts {
  const stated = grouped(byPath);
  const { order, market } = exampleOrder(stated, symbol);
  const spread = stated.consensus.spread ?? (stated.consensus.dissent ? 0.36 : 0.1);
  return {
    order,
    market,
    ...exampleAccount(stated, order, market.lastPrice),
    risk: exampleRisk(stated),
    outlook: { expectedResult: 0, tailLoss: order.notional * 0.07, ...stated.outlook },
    consensus: { spread, dissent: spread > 0.3, margin: 0.6, ...stated.consensus },
    agent: { id: "portfolio", space: "portfolio", level: 2, trust: 0.5, ...stated.agent },
    time: exampleTime(stated),
  };
}

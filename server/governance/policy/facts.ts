import { WEEKDAYS } from "@/server/trading/market/rows";
import { RISK_LEVELS } from "@/server/trading/portfolio/risk-levels";
import { SPACES } from "@/server/workspace/space";

export type Unit = "dollars" | "ratio" | "shares" | "trading days" | "count";

interface FactDeclaration<T = number | string | boolean> {
  type: "number" | "text" | "date" | "boolean";
  /** How the fact reads in a sentence. */
  label: string;
  meaning: string;
  unit?: Unit;
  values?: readonly T[];
}

function number(unit: Unit, label: string, meaning: string): FactDeclaration<number> {
  return { type: "number", unit, label, meaning };
}

function text(label: string, meaning: string): FactDeclaration<string> {
  return { type: "text", label, meaning };
}

function date(label: string, meaning: string): FactDeclaration<string> {
  return { type: "date", label, meaning };
}

function oneOf<const T extends string>(values: readonly T[], label: string, meaning: string): FactDeclaration<T> {
  return { type: "text", values, label, meaning };
}

function flag(label: string, meaning: string): FactDeclaration<boolean> {
  return { type: "boolean", label, meaning };
}

/** What can be one ticker. It leaves out spaces, commas and quotes, which mean that several were run together. */
export const SYMBOL = /^[\w^][\w.^=/:&-]{0,31}!?$/;

const DECLARED = {
  order: {
    symbol: text("the symbol", "The instrument's ticker."),
    sector: text("the sector", "The instrument's sector."),
    side: oneOf(["buy", "sell"], "the side", "Whether the order buys or sells."),
    quantity: number("shares", "the order's quantity", "Shares in this order."),
    limitPrice: number("dollars", "the limit price", "The worst price at which the order may fill."),
    notional: number("dollars", "the order's value", "Quantity times the limit price."),
    recentNotional: number(
      "dollars",
      "the value ordered in this name within 10 minutes",
      "This order plus those on the same side of this name in the last 10 minutes.",
    ),
    priceDeviation: number(
      "ratio",
      "the gap between the limit price and the last price",
      "Distance of the limit price from the last price, as a share of the last price.",
    ),
    confidence: number("ratio", "the agent's confidence", "The confidence that the agent stated."),
  },
  position: {
    quantity: number("shares", "the quantity held", "Shares of this name before the order."),
    value: number("dollars", "the position before the order", "The holding in this name and its open orders."),
    valueAfter: number(
      "dollars",
      "the position after the order",
      "The holding and its open orders, with this order included.",
    ),
    sectorValueAfter: number(
      "dollars",
      "the sector's value after the order",
      "Holdings and open orders in this sector, with this order included.",
    ),
  },
  portfolio: {
    nav: number("dollars", "NAV", "Cash plus positions at the last price. Always above zero."),
    cash: number("dollars", "free cash", "Cash that no open order has reserved."),
    exposureAfter: number(
      "dollars",
      "gross exposure after the order",
      "All holdings and open orders, with this order included.",
    ),
    namesAfter: number("count", "the number of names after the order", "Names held or on order, this one included."),
    ordersLastMinute: number(
      "count",
      "the number of earlier orders in the last minute",
      "Orders in the last minute, before this one.",
    ),
    ordersToday: number("count", "the number of earlier orders today", "Orders today, before this one."),
  },
  risk: {
    var95: number("ratio", "one-day VaR at 95%", "Historical value at risk after the trade, as a share of NAV."),
    var99: number("ratio", "one-day VaR at 99%", "Historical value at risk after the trade, as a share of NAV."),
    volatility: number("ratio", "the instrument's volatility", "Annualised volatility of the instrument."),
    score: number("ratio", "the risk score", "The largest share used of the order, name, sector and drawdown limits."),
    level: oneOf(RISK_LEVELS, "the risk level", "The risk score as a grade."),
    drawdown: number("ratio", "the drawdown", "How far NAV is below its peak, as a share of the peak."),
    dayLoss: number("ratio", "today's loss", "Today's loss as a share of yesterday's NAV. Negative for a gain."),
    losingStreak: number("count", "the number of losing trades in a row", "Losing trades since the last winning one."),
    daysSinceLoss: number(
      "trading days",
      "the time since the last losing trade",
      "Since the last losing trade. Zero on its day.",
    ),
  },
  outlook: {
    expectedResult: number("dollars", "the order's expected result", "Simulated over five trading days, after costs."),
    tailLoss: number(
      "dollars",
      "the position's tail loss",
      "The mean loss in the worst 5% of simulated five-day paths.",
    ),
  },
  consensus: {
    spread: number("ratio", "the spread between bull and bear", "Bull's stance minus bear's: 36 points is 0.36."),
    dissent: flag("the scorers dissent", "Whether the spread counts as dissent."),
    margin: number("ratio", "the vote's margin", "The winning side's lead, as a share of the weight cast."),
  },
  agent: {
    id: text("the agent", "The agent that filed the order."),
    space: oneOf<string>(SPACES, "the agent's space", "The space that the agent works in."),
    level: number("count", "the agent's autonomy level", "0 to 3, for L0 to L3."),
    trust: number("ratio", "the agent's trust", "From 0.1 to 1."),
  },
  market: {
    lastPrice: number("dollars", "the last price", "The feed's last price for the instrument."),
    historyDays: number("trading days", "the price history", "Trading days of prices known for the instrument."),
  },
  time: {
    date: date("the date", "YYYY-MM-DD, on the exchange's clock."),
    weekday: oneOf(WEEKDAYS, "the weekday", "On the exchange's clock."),
    hour: number("count", "the hour", "0 to 23, on the exchange's clock."),
    minute: number("count", "the minute", "0 to 59."),
  },
};

const KNOWN_WITHOUT_ORDER = {
  portfolio: ["nav", "cash", "ordersLastMinute", "ordersToday"],
  risk: ["drawdown", "dayLoss", "losingStreak", "daysSinceLoss"],
  time: ["date", "weekday", "hour", "minute"],
} as const;

type Declared = typeof DECLARED;
type ValuesOf<Group> = { [Field in keyof Group]: Group[Field] extends FactDeclaration<infer T> ? T : never };

/** What a rule can see. Money is in dollars, and ratios are fractions of 1. Every number is finite. */
export type Facts = { [Group in keyof Declared]: ValuesOf<Declared[Group]> };

/** What is known with no order in hand. Rules that halt or go reduce-only are checked on these as prices move. */
export type AccountFacts = {
  [Group in keyof typeof KNOWN_WITHOUT_ORDER]: Pick<
    Facts[Group],
    (typeof KNOWN_WITHOUT_ORDER)[Group][number] & keyof Facts[Group]
  >;
};

export interface Fact extends FactDeclaration {
  /** As a condition spells it, such as `order.notional`. */
  path: string;
  group: string;
  field: string;
  needsOrder: boolean;
}

/** Every fact by its path. */
export const FACTS: ReadonlyMap<string, Fact> = new Map(
  Object.entries(DECLARED).flatMap(([group, fields]) => {
    const known: Record<string, readonly string[]> = KNOWN_WITHOUT_ORDER;
    return Object.entries<FactDeclaration>(fields).map(([field, declaration]): [string, Fact] => {
      const path = `${group}.${field}`;
      return [path, { ...declaration, path, group, field, needsOrder: !known[group]?.includes(field) }];
    });
  }),
);

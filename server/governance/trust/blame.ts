import { NO_DISSENT } from "@/server/agents/filing";
import type { Review } from "@/server/governance/gates/events";
import { evaluateOrder } from "@/server/governance/policy/evaluate";
import { factsIn } from "@/server/governance/policy/expression";
import type { Facts } from "@/server/governance/policy/facts";
import type { Policy } from "@/server/governance/policy/policy";
import type { MarketView } from "@/server/trading/market/market";
import { decimal, sum } from "@/server/trading/money";
import type { OpenOrder } from "@/server/trading/orders/open-orders";
import { notionalOf, worstCaseCost } from "@/server/trading/orders/terms";

const HOLDINGS = ["position.valueAfter", "position.sectorValueAfter", "portfolio.exposureAfter"];

interface Circumstances {
  policies: readonly Policy[];
  market: MarketView;
  /** Other agents' orders that hold a reservation. */
  theirs: readonly OpenOrder[];
}

function lessHoldings(facts: Facts, inName: number, inSector: number, inAll: number): Facts {
  const { position, portfolio } = facts;
  return {
    ...facts,
    position: {
      ...position,
      valueAfter: position.valueAfter - inName,
      sectorValueAfter: position.sectorValueAfter - inSector,
    },
    portfolio: { ...portfolio, exposureAfter: portfolio.exposureAfter - inAll },
  };
}

/** The order as its agent could have checked it: before the vote, and with nobody else's orders in the way. */
function asForeseen(facts: Facts, { market, theirs }: Circumstances): Facts {
  const { symbol, sector, side, notional, recentNotional } = facts.order;
  const buys = theirs.filter((order) => order.side === "buy");
  const worth = (orders: readonly OpenOrder[]): number =>
    sum(orders.map(({ reserved: quantity, limitPrice }) => notionalOf({ quantity, limitPrice }))).toNumber();
  const inName = worth(buys.filter((order) => order.symbol === symbol));
  const inSector = worth(buys.filter((order) => market.sector(order.symbol) === sector));
  const { portfolio, ...alone } = lessHoldings(facts, inName, inSector, worth(buys));
  const otherNames = new Set(buys.map((order) => order.symbol).filter((name) => name !== symbol));
  return {
    ...alone,
    order: {
      ...facts.order,
      confidence: 1,
      recentNotional: Math.max(notional, recentNotional - (side === "buy" ? inName : 0)),
    },
    portfolio: {
      ...portfolio,
      cash: portfolio.cash + worth(buys),
      namesAfter: portfolio.namesAfter - otherNames.size,
      ordersToday: Math.max(0, portfolio.ordersToday - theirs.length),
      ordersLastMinute: Math.max(0, portfolio.ordersLastMinute - theirs.length),
    },
    consensus: NO_DISSENT,
  };
}

function isShortAlone({ standing, facts }: NonNullable<Review["order"]>, theirs: readonly OpenOrder[]): boolean {
  const { side, symbol } = facts.order;
  const taken = theirs
    .filter((order) => order.side === side && (side === "buy" || order.symbol === symbol))
    .map(({ reserved: quantity, limitPrice }) =>
      side === "buy" ? worstCaseCost({ side, quantity, limitPrice }) : quantity,
    );
  return decimal(standing.needed).gt(sum(taken).plus(standing.free));
}

/**
 * The reasons for a denial that are the agent's own fault. A halt, a stale price, a rule that failed, a limit that
 * prices had already broken and one that another agent's order filled are nobody's.
 */
export function faultsIn({ checks, order }: Review, circumstances: Circumstances): string[] {
  if (!order) return [];
  const { policies, theirs } = circumstances;
  const rules = policies.flatMap((policy) => policy.rules);
  const foreseen = asForeseen(order.facts, circumstances);
  const added = foreseen.order.side === "buy" ? foreseen.order.notional : 0;
  const withoutIt = evaluateOrder(policies, lessHoldings(foreseen, added, added, added));
  const broken = evaluateOrder(policies, foreseen).filter(({ verdict, error }, index) => {
    const rule = rules[index];
    if (!rule || verdict !== "deny" || error) return false;
    const capsHoldings = factsIn(rule.condition).some(({ path }) => HOLDINGS.includes(path));
    return !(capsHoldings && withoutIt[index]?.verdict === "deny");
  });
  const denials = checks.filter(({ verdict }) => verdict === "deny");
  const ofRules = denials.filter(({ id }) => broken.some((rule) => rule.id === id));
  const ofFunds = denials.filter(({ id }) => (id === "cash" || id === "shares") && isShortAlone(order, theirs));
  return [...ofRules, ...ofFunds].map(({ id, message }) => message ?? id);
}

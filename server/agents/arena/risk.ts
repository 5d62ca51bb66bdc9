import { priced } from "@/server/agents/filing";
import { largestAllowed, type Objection } from "@/server/agents/limits";
import { cents, Decimal, decimal } from "@/server/trading/money";
import { openOrders } from "@/server/trading/orders/open-orders";
import { notionalOf, type Terms } from "@/server/trading/orders/terms";
import type { Context } from "@/server/workspace/agent";
import type { Backed, Motion } from "./events";
import type { Camp } from "./votes";

export interface RiskPorts {
  objection: Objection;
  /** The gate's own grade: the order's money as a share of each limit. */
  grade(terms: Terms, context: Context): Pick<Motion, "level" | "score">;
}

export interface Contest {
  symbol: string;
  deadlocked: boolean;
  camps: Camp[];
}

export function needsPerson({ level }: Pick<Motion, "level">): boolean {
  return level === "HIGH" || level === "CRITICAL";
}

function withinLimits(symbol: string, camp: Camp, objection: Objection, context: Context): Backed | string {
  const termsFor = (quantity: number | string): Terms =>
    priced({ symbol, side: camp.side, quantity: decimal(quantity).toString() }, context.state);
  if (camp.voted === "0") return "The vote came to less than can be traded";
  // A buy cut to under a quarter is no longer what was voted for.
  const least = decimal(camp.voted).div(4).toNearest(camp.lot, Decimal.ROUND_UP).toNumber();
  const allowed =
    camp.side === "buy"
      ? largestAllowed(least, Number(camp.voted), (quantity) => objection(termsFor(quantity), context), camp.lot)
      : objection(termsFor(camp.voted), context);
  if (typeof allowed === "string") return allowed;
  const terms = termsFor(allowed ?? camp.voted);
  return { ...camp, ...terms, notional: cents(notionalOf(terms)) };
}

/** The sides that the limits leave room for, with their risk, or the reason why there are none. */
export function assess(
  { symbol, deadlocked, camps }: Contest,
  ports: RiskPorts,
  context: Context,
): Omit<Motion, "regime" | "setup"> | string {
  if (openOrders(context.state).some((order) => order.symbol === symbol))
    return `An order for ${symbol} is already open`;
  const fitted = camps.map((camp) => withinLimits(symbol, camp, ports.objection, context));
  const sides = fitted.filter((side) => typeof side !== "string");
  const [worst] = sides.map((side) => ports.grade(side, context)).sort((a, b) => b.score - a.score);
  if (!worst) return fitted.join(" ");
  return { deadlocked, sides, score: worst.score, level: deadlocked && !needsPerson(worst) ? "HIGH" : worst.level };
}

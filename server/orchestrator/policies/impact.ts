import type { Verdict } from "@/server/governance/check";
import type { Facts } from "@/server/governance/policy/facts";
import { decidedBy, type Outcome } from "@/server/governance/policy/retrial";
import { type Amount, cents, decimal } from "@/server/trading/money";
import type { Breach } from "./holdings";

interface Ruling {
  verdict: Verdict;
  approvers: number;
}

export interface ChangedOrder extends Pick<Facts["order"], "symbol" | "side" | "quantity" | "notional"> {
  id: string;
  decision: string;
  date: string;
  from: Ruling;
  to: Ruling;
  /** The rules behind the new verdict or, where there are none, behind the old. */
  rules: string[];
}

export interface Shift {
  from: Ruling;
  to: Ruling;
  trades: number;
  dollars: Amount;
}

/** How a new or changed rule fared. */
export interface RuleReach {
  file: string;
  id: string;
  matched: number;
  errors: number;
  /** Orders in its scope, and the buys among them. */
  orders: number;
  buys: number;
  matchedBuys: number;
}

export interface Impact {
  intents: number;
  trades: number;
  dollars: Amount;
  shifts: Shift[];
  /** The latest of each desk, up to `MAX_LISTED` in all. */
  changed: ChangedOrder[];
  waiting: ChangedOrder[];
  waitingCount: number;
  holdingsCount: number;
  holdings: (Breach & { desk: string })[];
  /** Orders and holdings that are counted, but above the reader's clearance. */
  withheld: number;
  rules: RuleReach[];
}

export const MAX_LISTED = 2_000;

export function emptyImpact(): Impact {
  const lists = { shifts: [], changed: [], waiting: [], holdings: [], rules: [] };
  return { intents: 0, trades: 0, dollars: "0.00", withheld: 0, waitingCount: 0, holdingsCount: 0, ...lists };
}

/** A rule that never matches, or always does, is more often a slip than meant. */
export function warningAbout({ matched, errors, orders, buys, matchedBuys }: RuleReach): string | undefined {
  if (errors > 0)
    return `cannot be evaluated on ${errors} of ${orders} orders. Each would be denied, and raise an incident.`;
  if (orders === 0) return "covers none of these orders. Check the names in its scope.";
  if (matched === 0)
    return "matches nothing. Check its figures and spelling, unless it guards against what has not happened yet.";
  if (matched === orders) return "matches every order. Check its figures and units.";
  return buys > 0 && matchedBuys === buys ? "matches every buy. Check its figures and units." : undefined;
}

export function isSameRuling(first: Ruling, second: Ruling): boolean {
  return first.verdict === second.verdict && first.approvers === second.approvers;
}

export function changedOrder(
  ids: Pick<ChangedOrder, "id" | "decision">,
  { order, time }: Facts,
  before: Outcome,
  after: Outcome,
): ChangedOrder {
  const { symbol, side, quantity, notional } = order;
  const ruling = ({ verdict, approvers }: Outcome): Ruling => ({ verdict, approvers });
  const rules = decidedBy(after).length > 0 ? decidedBy(after) : decidedBy(before);
  return {
    ...ids,
    date: time.date,
    symbol,
    side,
    quantity,
    notional,
    from: ruling(before),
    to: ruling(after),
    rules,
  };
}

export function countChange(impact: Impact, { from, to, notional }: ChangedOrder): void {
  let shift = impact.shifts.find((known) => isSameRuling(known.from, from) && isSameRuling(known.to, to));
  if (!shift) {
    shift = { from, to, trades: 0, dollars: "0" };
    impact.shifts.push(shift);
  }
  for (const total of [shift, impact]) {
    total.trades++;
    total.dollars = cents(decimal(total.dollars).plus(notional));
  }
}

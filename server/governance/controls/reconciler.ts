import { z } from "zod";
import { type Draft, defineEvent, type PayloadOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { canonicalJson } from "@/server/platform/hash";
import { CASH, type Holdings } from "@/server/trading/brokers/venue";
import { rulesFor } from "@/server/trading/market/tape";
import { amountSchema, Decimal, decimal, sum } from "@/server/trading/money";
import { isLive, openOrders } from "@/server/trading/orders/open-orders";
import { notionalOf, worstCaseCost } from "@/server/trading/orders/terms";
import { book, positionIn } from "@/server/trading/portfolio/book";
import { IncidentRaised } from "@/server/transactions/incidents";
import type { Agent } from "@/server/workspace/agent";
import { ControlImposed, controls } from "./controls";

const RULE = { id: "reconciliation", message: "The broker's account differs from the desk's books." };
/** Average prices are rounded, and regulators' fees come later. */
const CASH_TOLERANCE = "1";

const holdingsSchema = z.record(z.string(), amountSchema);

/** Recorded at the first comparison, and after that only when the finding changes. */
export const Reconciled = defineEvent({
  name: "portfolio.reconciled",
  kind: "inference",
  domain: "portfolio",
  classification: "confidential",
  audit: "control",
  schema: z.object({
    /** What the account holds that is not the desk's. */
    outside: holdingsSchema,
    /** The broker's figure less the expected one. */
    differences: holdingsSchema,
  }),
});

export const reconciliation = defineProjection<{ last: PayloadOf<typeof Reconciled> | null }>(
  "reconciliation",
  () => ({ last: null }),
  (on) => [
    on(Reconciled, (state, { payload }) => {
      state.last = payload;
    }),
  ],
);

export const reconciler: Agent = {
  id: "reconciler",
  role: "Compares the desk's books with the broker's account, and reports a feed or a broker that fails",
  space: "risk",
  clearance: "restricted",
  ratePerMinute: Infinity,
  publishes: [Reconciled, ControlImposed, IncidentRaised],
  subscriptions: [],
};

function booked(state: StateReader, asset: string): Decimal {
  return decimal(asset === CASH ? state.read(book).cash : (positionIn(state, asset)?.quantity ?? 0));
}

/** How far below and above the books the broker may be: by fills not yet reported, and dividends not yet paid. */
function leeway(state: StateReader, asset: string): { below: Decimal; above: Decimal } {
  const unfilled = (side: "buy" | "sell"): Decimal[] =>
    openOrders(state)
      .filter((order) => isLive(order) && order.side === side && (asset === CASH || order.symbol === asset))
      .map(({ reserved: quantity, limitPrice }) => {
        if (asset !== CASH) return decimal(quantity);
        // A sale can fetch any price above its limit.
        return side === "buy"
          ? worstCaseCost({ side, quantity, limitPrice })
          : notionalOf({ quantity, limitPrice }).times(1.1);
      });
  if (asset !== CASH) return { below: sum(unfilled("sell")), above: sum(unfilled("buy")) };
  return { below: sum([...unfilled("buy"), state.read(book).dividends]), above: sum(unfilled("sell")) };
}

function differenceIn(state: StateReader, asset: string, gap: Decimal): Decimal | null {
  const { below, above } = leeway(state, asset);
  const beyond = gap.gt(0) ? Decimal.max(0, gap.minus(above)) : Decimal.min(0, gap.plus(below));
  return beyond.abs().lt(asset === CASH ? CASH_TOLERANCE : (rulesFor(state, asset)?.lot ?? 1)) ? null : beyond;
}

function inWords([asset, difference]: [string, string]): string {
  return `The broker has ${decimal(difference).abs()} ${asset === CASH ? "in cash" : asset} ${difference.startsWith("-") ? "less" : "more"} than expected.`;
}

/**
 * Compares the broker's holdings with the books, and changes neither. What the account held beyond the books at first is
 * not the desk's, nor is a difference that people resumed over. That share is never negative, so a shortfall always shows.
 */
export function reconcile(state: StateReader, symbols: readonly string[], atBroker: Holdings): Draft[] {
  const { last } = state.read(reconciliation);
  const isRestricted = state.read(controls).active.some(({ rule }) => rule?.id === RULE.id);
  const outside: Holdings = {};
  const differences: Holdings = {};
  for (const asset of [CASH, ...symbols]) {
    const surplus = decimal(atBroker[asset] ?? 0).minus(booked(state, asset));
    const accepted = isRestricted ? 0 : (last?.differences[asset] ?? 0);
    const others = Decimal.max(0, last ? decimal(last.outside[asset] ?? 0).plus(accepted) : surplus);
    if (others.gt(0)) outside[asset] = others.toString();
    const difference = differenceIn(state, asset, surplus.minus(others));
    if (difference) differences[asset] = difference.toString();
  }
  const found = Object.entries(differences);
  const finding = { outside, differences };
  const isNews = last === null || canonicalJson(finding) !== canonicalJson(last);
  const restricts = found.length > 0 && !isRestricted;
  const detail = `${found.map(inWords).join(" ")} The desk is reduce-only, and its books are unchanged.`;
  return [
    ...(isNews ? [Reconciled.draft(finding)] : []),
    ...(restricts ? [ControlImposed.draft({ mode: "reduce-only", by: "rule", rule: RULE })] : []),
    ...(restricts || (isNews && found.length > 0)
      ? [IncidentRaised.draft({ title: "The broker and the books differ", detail })]
      : []),
  ];
}

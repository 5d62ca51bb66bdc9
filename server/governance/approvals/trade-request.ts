import { z } from "zod";
import { checkSchema } from "@/server/governance/check";
import { controlOver, describeControl } from "@/server/governance/controls/controls";
import { GateChecked, type Review } from "@/server/governance/gates/events";
import { escalations, type Gate, objectionIn } from "@/server/governance/gates/gate";
import type { Facts } from "@/server/governance/policy/facts";
import { levelName } from "@/server/governance/trust/autonomy";
import type { Draft, PayloadOf } from "@/server/mesh/event";
import { MINUTE_MS } from "@/server/platform/durations";
import { required } from "@/server/platform/errors";
import type { Json } from "@/server/platform/json";
import { round } from "@/server/platform/numbers";
import type { MarketView } from "@/server/trading/market/market";
import { lastPrice, tape } from "@/server/trading/market/tape";
import { decimal } from "@/server/trading/money";
import { Withdrawn } from "@/server/trading/orders/events";
import { type Terms, termsSchema, worstCaseCost } from "@/server/trading/orders/terms";
import { TRADE_SAGA, type Trade } from "@/server/trading/orders/trade-saga";
import { DecisionClosed, type IntentEvent, intentOf } from "@/server/transactions/decisions";
import { ApprovalRequest, type RequestClosed } from "@/server/transactions/outcomes";
import type { DecisionResult } from "@/server/transactions/results";
import { startSaga } from "@/server/transactions/saga/definition";
import type { Context } from "@/server/workspace/agent";
import type { OpenRequest } from "./requests";

export const APPROVAL_LIFE_MS = 15 * MINUTE_MS;
const MAX_PRICE_MOVE = 0.005;
const CHART_DAYS = 60;

/** The figures that an approver is shown. The request's hash seals them, with the intent. */
const tradeDetailSchema = z.object({
  order: z.int(),
  intentHash: z.string(),
  terms: termsSchema,
  worstCaseCost: z.string(),
  reasons: z.array(checkSchema),
  policyVersion: z.string(),
  facts: z.custom<Facts>(),
  date: z.string(),
  priceAt: z.number(),
  /** Dates and closes, adjusted to today's shares. */
  chart: z.array(z.tuple([z.string(), z.number()])),
});

export type TradeDetail = z.infer<typeof tradeDetailSchema>;

export function tradeDetailOf({ detail }: Pick<OpenRequest, "detail">): TradeDetail {
  return tradeDetailSchema.parse(detail);
}

function approversFor(review: Review): number {
  return Math.max(1, ...escalations(review).map(({ approvers = 1 }) => approvers));
}

export function tradeRequestFor(
  intent: IntentEvent,
  terms: Terms,
  review: Review,
  market: MarketView,
  { state }: Context,
): Draft {
  const bars = market.bars(terms.symbol).last(CHART_DAYS);
  const today = bars.at(-1)?.splitFactor ?? 1;
  const detail: TradeDetail = {
    order: intent.seq,
    intentHash: intent.hash,
    terms,
    worstCaseCost: worstCaseCost(terms).toFixed(2),
    reasons: escalations(review),
    policyVersion: review.policyVersion,
    facts: required(review.order, "facts").facts,
    date: state.read(tape).date,
    priceAt: required(lastPrice(state, terms.symbol), "price").at,
    chart: bars.map(({ date, close, splitFactor }) => [date, round((close * splitFactor) / today)]),
  };
  return ApprovalRequest.draft({
    topic: "trade",
    agent: intent.source,
    title: `${terms.side === "buy" ? "Buy" : "Sell"} ${terms.quantity} ${terms.symbol}`,
    approvers: approversFor(review),
    // Through JSON, which drops the fields that a check leaves undefined.
    detail: JSON.parse(JSON.stringify(detail)) as Json,
  });
}

export type Ending = Pick<PayloadOf<typeof RequestClosed>, "state" | "note" | "amount">;

/** Why a waiting trade can no longer be approved, if so. `now` is the wall clock. */
export function lapseOf(request: OpenRequest, now: number, { state }: Context): Ending | null {
  const { terms, facts, date } = tradeDetailOf(request);
  const control = controlOver({ ...terms, agent: request.agent }, state);
  if (control) return { state: "voided", note: describeControl(control) };
  if (date !== state.read(tape).date) return { state: "expired", note: "Its trading day has passed." };
  if (now >= (request.expiresAt ?? Infinity)) return { state: "expired", note: "Nobody answered within 15 minutes." };

  const move = decimal(required(lastPrice(state, terms.symbol), "price").price)
    .div(facts.market.lastPrice)
    .minus(1);
  if (move.abs().lt(MAX_PRICE_MOVE)) return null;
  return {
    state: "expired",
    note: `The price ${move.gt(0) ? "rose" : "fell"} ${move.abs().times(100).toFixed(1)}% since it was asked.`,
  };
}

/** Runs every check again now that people have agreed. They agreed to what they saw, and to nothing that came up since. */
export function recheck(
  request: OpenRequest,
  amount: string | undefined,
  gate: Gate,
  context: Context,
): { record: Draft; ending: Ending } {
  const { order, reasons, facts } = tradeDetailOf(request);
  const review = gate.review(intentOf(request.ref, order, context.state), "approval", context, amount);
  const { level } = review.filing;
  const note =
    (level < facts.agent.level ? `${request.agent} was demoted to ${levelName(level)} since it asked.` : null) ??
    objectionIn(
      review,
      reasons.map(({ id }) => id),
      context.desk,
    ) ??
    (approversFor(review) > request.approvers ? "It now needs more approvers than it asked for." : null);
  return {
    record: GateChecked.draft(review),
    ending: note ? { state: "voided", note } : { state: "approved", amount },
  };
}

/** What the end of its request means for the trade. */
export function afterTradeRequest(
  request: OpenRequest,
  { state: end, note, amount }: Ending,
  { state }: Context,
): Draft[] {
  const { order, terms, reasons } = tradeDetailOf(request);
  if (end === "approved") {
    const trade: Trade = { order, quantity: amount ?? terms.quantity, countersigned: reasons.map(({ id }) => id) };
    return [startSaga(TRADE_SAGA, trade)];
  }
  const control = controlOver({ ...terms, agent: request.agent }, state)?.id;
  const voided: DecisionResult = control ? "halted" : "denied";
  const result = end === "rejected" ? "rejected-by-person" : end === "expired" ? "expired" : voided;
  return [
    Withdrawn.draft({ order, reason: note ?? `The request was ${end}`, control }),
    DecisionClosed.draft({ result, reason: note }),
  ];
}

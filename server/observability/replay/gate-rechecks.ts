import { PersonAnswered, RequestOpened } from "@/server/governance/approvals/requests";
import { tradeDetailOf } from "@/server/governance/approvals/trade-request";
import { strictest } from "@/server/governance/check";
import { runChecks } from "@/server/governance/gates/checks";
import { GateChecked, type Review } from "@/server/governance/gates/events";
import { escalations, objectionIn } from "@/server/governance/gates/gate";
import { parsePolicySet } from "@/server/governance/gates/policy-in-force";
import type { Policy } from "@/server/governance/policy/policy";
import { gateLimits } from "@/server/governance/policy/settings";
import { required } from "@/server/platform/errors";
import { Decimal } from "@/server/trading/money";
import { OrderStored } from "@/server/trading/orders/events";
import { notionalOf, type Terms, termsSchema, worstCaseCost } from "@/server/trading/orders/terms";
import type { IntentEvent } from "@/server/transactions/decisions";
import { Intent, RequestClosed } from "@/server/transactions/outcomes";
import { type Before, type Recheck, recheck } from "./recheck";

function intentAt(seq: number, { earlier }: Before): IntentEvent {
  return required(
    earlier(Intent).find((intent) => intent.seq === seq),
    `intent ${seq}`,
  );
}

/** The intent's terms, cut to the least that any approver allowed. */
function termsOf(intent: IntentEvent, { earlier }: Before): Terms {
  const terms = termsSchema.parse(intent.payload.action);
  const cuts = earlier(PersonAnswered).flatMap(({ payload }) => payload.amount ?? []);
  return cuts.length > 0 ? { ...terms, quantity: Decimal.min(...cuts).toString() } : terms;
}

/** What the gate must have been given, to go by the intent. */
function inputsFrom(
  { filing, order, intent: seq }: Review,
  policies: readonly Policy[],
  before: Before,
): Pick<Review, "filing" | "order"> {
  const intent = intentAt(seq, before);
  const { kind, concerns, consensus } = intent.payload;
  const confidence = intent.confidence ?? 0;
  const filed = {
    ...filing,
    ...gateLimits(policies, { id: intent.source, space: intent.space }),
    kind,
    concerns,
    confidence,
  };
  if (!order) return { filing: filed };
  const terms = termsOf(intent, before);
  const { symbol, side, quantity, limitPrice } = terms;
  const asked = { quantity: Number(quantity), limitPrice: Number(limitPrice), notional: notionalOf(terms).toNumber() };
  const { standing, facts } = order;
  return {
    filing: filed,
    order: {
      standing: { ...standing, needed: side === "buy" ? worstCaseCost(terms).toString() : quantity },
      facts: {
        ...facts,
        consensus,
        order: { ...facts.order, symbol, side, confidence, ...asked },
        agent: { ...facts.agent, id: intent.source, space: intent.space, level: filing.level },
      },
    },
  };
}

/** The escalations that people saw and approved. */
function countersigned({ earlier }: Before): string[] {
  const approved = earlier(RequestClosed).filter(({ payload }) => payload.state === "approved");
  return earlier(RequestOpened)
    .filter(({ seq, payload }) => payload.topic === "trade" && approved.some((end) => end.payload.request === seq))
    .flatMap(({ payload }) => tradeDetailOf(payload).reasons.map(({ id }) => id));
}

export const GATE_RECHECKS: Recheck[] = [
  recheck(GateChecked, "Gates", ({ payload: review }, before) => {
    const set = required(before.policies(review.policyVersion), `policy version ${review.policyVersion}`);
    const policies = parsePolicySet(set);
    const checks = runChecks(review, policies);
    return {
      recorded: { filing: review.filing, order: review.order, checks: review.checks, verdict: review.verdict },
      recomputed: { ...inputsFrom(review, policies, before), checks, verdict: strictest(checks) },
    };
  }),
  recheck(RequestOpened, "Approval request", ({ payload }, before) => {
    if (payload.topic !== "trade") return undefined;
    const { order, intentHash, terms, reasons } = tradeDetailOf(payload);
    const intent = intentAt(order, before);
    const review = required(before.earlier(GateChecked).at(-1), "verdict").payload;
    return {
      recorded: { intentHash, terms, reasons },
      recomputed: { intentHash: intent.hash, terms: intent.payload.action, reasons: escalations(review) },
    };
  }),
  recheck(OrderStored, "Order", ({ desk, payload: { order, symbol, side, quantity, limitPrice } }, before) => {
    const review = required(before.parents(GateChecked)[0], "check at sending").payload;
    return {
      recorded: { objection: null, order, symbol, side, quantity, limitPrice },
      recomputed: {
        objection: objectionIn(review, countersigned(before), desk),
        order: review.intent,
        ...termsOf(intentAt(review.intent, before), before),
      },
    };
  }),
];

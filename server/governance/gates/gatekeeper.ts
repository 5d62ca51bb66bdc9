import { SentBack } from "@/server/agents/limits";
import { isOutside } from "@/server/agents/outside/terms";
import { tradeRequestFor } from "@/server/governance/approvals/trade-request";
import { consequencesOf } from "@/server/governance/controls/breaker";
import { ControlImposed } from "@/server/governance/controls/controls";
import { outlooks } from "@/server/governance/risk/outlook";
import { RiskAssessed } from "@/server/governance/risk/risk-agent";
import { chain, type Draft, type EventRef } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import { ExposureReserved } from "@/server/trading/orders/events";
import { orderById } from "@/server/trading/orders/open-orders";
import { termsSchema } from "@/server/trading/orders/terms";
import { TRADE_SAGA, type Trade, type TradePorts } from "@/server/trading/orders/trade-saga";
import { DecisionClosed, type IntentEvent, intentOf } from "@/server/transactions/decisions";
import { IncidentRaised } from "@/server/transactions/incidents";
import { ApprovalRequest, Intent } from "@/server/transactions/outcomes";
import { startSaga } from "@/server/transactions/saga/definition";
import { SagaStarted } from "@/server/transactions/saga/events";
import { type Agent, type Context, on } from "@/server/workspace/agent";
import { GateChecked, type Review } from "./events";
import { type Gate, objectionIn, readOrder } from "./gate";

const MAX_REVISIONS = 2;

function actOn(review: Review, intent: IntentEvent, gate: Gate, context: Context): Draft[] {
  const { verdict } = review;
  const reason = objectionIn(review, [], context.desk) ?? undefined;
  if (review.observed) return [DecisionClosed.draft({ result: "observed", reason })];
  // An outside agent files its revision as a new intent.
  if (verdict === "revise" && intent.payload.revision < MAX_REVISIONS && !isOutside(intent.source))
    return [SentBack.draft({ to: intent.source, reason: reason ?? "" })];
  if (verdict !== "allow" && verdict !== "escalate") {
    // A second intent must not close the decision under the first one's order.
    if (review.filing.hasOtherSaga) return [];
    const isHalted = verdict === "halt" || verdict === "reduce-only" || Boolean(review.order?.standing.control);
    return [DecisionClosed.draft({ result: isHalted ? "halted" : "denied", reason })];
  }
  if (review.filing.mode === "dry-run") return [DecisionClosed.draft({ result: "dry-run", reason })];

  const terms = termsSchema.parse(intent.payload.action);
  const trade: Trade = { order: intent.seq, quantity: terms.quantity, countersigned: [] };
  return [
    ExposureReserved.draft({ ...terms, order: intent.seq, agent: intent.source, key: intent.payload.key }),
    verdict === "allow"
      ? startSaga(TRADE_SAGA, trade)
      : tradeRequestFor(intent, terms, review, gate.market(context.state), context),
  ];
}

/** The handler of intents. */
export function gatekeeper(gate: Gate): Agent {
  function decide(intent: IntentEvent, context: Context, causedBy?: EventRef[]): Draft[] {
    const review = gate.review(intent, "filing", context);
    return chain(GateChecked.draft(review, { causedBy }), ...actOn(review, intent, gate, context));
  }

  return {
    id: "gate",
    role: "Runs the seven gates, the risk checks and the policies on every intent",
    space: "risk",
    clearance: "restricted",
    ratePerMinute: Infinity,
    publishes: [
      GateChecked,
      SentBack,
      ExposureReserved,
      ApprovalRequest,
      SagaStarted,
      DecisionClosed,
      ControlImposed,
      IncidentRaised,
    ],
    subscriptions: [
      on(RiskAssessed, (assessed, context) => {
        const { intent } = assessed.payload;
        const simulated = context.state.read(outlooks)[intent]?.ref;
        return decide(intentOf(assessed, intent, context.state), context, simulated && [assessed, simulated]);
      }),
      // There is no risk to assess in what is not an order.
      on(Intent, (intent, context) =>
        typeof readOrder(intent, context.state) === "string" ? decide(intent, context) : undefined,
      ),
      on(GateChecked, ({ payload }, { state }) =>
        payload.observed ? undefined : consequencesOf(payload.checks, state),
      ),
    ],
  };
}

/** The check at send time, which the trade saga runs in the commit that stores the order. */
export function finalCheck(gate: Gate): TradePorts["finalCheck"] {
  return ({ order, quantity, countersigned }, context) => {
    const { last } = required(orderById(context.state, order), "order");
    const review = gate.review(intentOf(last, order, context.state), "send", context, quantity);
    const inDryRun = review.filing.mode === "dry-run" ? "The desk is in dry run." : null;
    return {
      record: GateChecked.draft(review),
      objection: objectionIn(review, countersigned, context.desk) ?? inDryRun,
    };
  };
}

import { z } from "zod";
import { Proposed, Voted } from "@/server/consensus/events";
import { type Gate, readOrder } from "@/server/governance/gates/gate";
import { type Draft, defineEvent } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { BarClosed } from "@/server/trading/market/events";
import { decimal } from "@/server/trading/money";
import { isLive, openOrders } from "@/server/trading/orders/open-orders";
import { positionCap, REBALANCE, weightOf } from "@/server/trading/portfolio/position-cap";
import { worstDayOf } from "@/server/trading/portfolio/risk-figures";
import { RISK_LEVELS } from "@/server/trading/portfolio/risk-levels";
import type { IntentEvent } from "@/server/transactions/decisions";
import { Intent, Recommendation } from "@/server/transactions/outcomes";
import { ReversalAnswered, SagaStepped } from "@/server/transactions/saga/events";
import { type Agent, type Context, on, onTagged } from "@/server/workspace/agent";

export const RISK_AGENT = "risk";

export const RiskAssessed = defineEvent({
  name: "risk.assessed",
  kind: "inference",
  domain: "risk",
  schema: z.object({
    intent: z.int(),
    score: z.number(),
    level: z.enum(RISK_LEVELS),
    uses: z.array(z.object({ id: z.string(), value: z.number(), limit: z.number() })),
    /** The graded limits that the order would break. */
    violations: z.array(z.string()),
    volatility: z.number(),
    var95: z.number(),
    var99: z.number(),
    drawdown: z.number(),
    losingStreak: z.int(),
  }),
});

/** Always hypothetical: the position after the order, if the instrument's worst day of the last year came again. */
export const Stressed = defineEvent({
  name: "risk.stressed",
  kind: "hypothesis",
  domain: "risk",
  schema: z.object({ date: z.string(), change: z.number(), loss: z.string() }),
});

function assess(intent: IntentEvent, gate: Gate, context: Context): Draft[] {
  const terms = readOrder(intent, context.state);
  if (typeof terms === "string") return [];
  const { facts, uses } = gate.measureIntent(intent, terms, context);
  const violations = uses.filter(({ value, limit }) => value > limit).map(({ id }) => id);
  const assessed = RiskAssessed.draft({ ...facts.risk, intent: intent.seq, uses, violations });

  const worst = terms.side === "buy" ? worstDayOf(gate.market(context.state), terms.symbol) : undefined;
  if (!worst) return [assessed];
  const loss = decimal(facts.position.valueAfter).times(-worst.change).toFixed(2);
  return [assessed, Stressed.draft({ date: worst.date, change: round(worst.change), loss }, { hypothetical: true })];
}

/** `manager` is the agent that it advises to trim. */
export function riskAgent(gate: Gate, manager: string): Agent {
  return {
    id: RISK_AGENT,
    role: "Grades each intent, advises trimming a position past its cap, and confirms reversals",
    space: "risk",
    clearance: "restricted",
    publishes: [RiskAssessed, Stressed, Recommendation, Voted, ReversalAnswered],
    subscriptions: [
      on(Intent, (intent, context) => assess(intent, gate, context)),
      onTagged([BarClosed], ([{ subject }], { state }) => {
        const about = required(subject, "subject");
        const weight = weightOf(state, about);
        if (weight === 0 || weight <= positionCap(state)) return undefined;
        const reason = `${about} has grown to ${round(weight * 100, 1)}% of NAV, past its cap of ${round(positionCap(state) * 100, 1)}%`;
        return Recommendation.draft(
          { to: manager, about, advice: REBALANCE, reason },
          { classification: "confidential" },
        );
      }),
      on(Proposed, () => Voted.draft({ choice: "endorse", reason: "A trim lowers concentration" }, { confidence: 1 }), {
        where: ({ payload }) => payload.kind === REBALANCE,
      }),
      on(
        SagaStepped,
        ({ decision, payload: { saga } }, { state }) => {
          const order = openOrders(state).find(({ last }) => last.decision === decision);
          const confirmed = !order || (!isLive(order) && order.filled === "0");
          const reason = confirmed ? "Nothing filled, and nothing can" : "The order has filled or still may";
          return ReversalAnswered.draft({ saga, confirmed, reason });
        },
        { where: ({ payload }) => payload.confirmer === RISK_AGENT },
      ),
    ],
  };
}

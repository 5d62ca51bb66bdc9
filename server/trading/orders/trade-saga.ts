import type { Draft, EventSpec } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { tape } from "@/server/trading/market/tape";
import { decimal } from "@/server/trading/money";
import { DecisionClosed } from "@/server/transactions/decisions";
import { type Lesson, LessonLearned } from "@/server/transactions/memory";
import type { DecisionResult } from "@/server/transactions/results";
import type { Progress, SagaDefinition, StepContext } from "@/server/transactions/saga/definition";
import type { SagaEnd } from "@/server/transactions/saga/events";
import type { Context } from "@/server/workspace/agent";
import {
  ExposureReleased,
  LookupRequested,
  NotExecuted,
  type OrderEnd,
  OrderEnded,
  OrderStored,
  OrderUnknown,
  PositionApproved,
  SizeCommitted,
} from "./events";
import { type OpenOrder, orderById } from "./open-orders";
import { isWithinLimit, worstCaseCost } from "./terms";

export const TRADE_SAGA = "trade";

/** Lookups of an unknown order before people are told. */
const LOOKUP_PATIENCE = 3;

export interface Trade {
  order: number;
  /** The intent's quantity, or what an approver reduced it to. */
  quantity: string;
  /** The escalating checks that people have answered. */
  countersigned: string[];
}

export interface TradePorts {
  /** Runs every check again. An objection stops the order. */
  finalCheck(trade: Trade, context: Context): { record: Draft; objection: string | null };
  finalCheckType: EventSpec;
  /** What the desk learns from this trade, if it goes through. */
  lessons(order: OpenOrder, state: StateReader): Omit<Lesson, "saga">[];
  /** The second agent, who must agree before a size is reversed. */
  confirmer: string;
}

type Step = StepContext<Trade>;

const RESULT_WITH_NO_FILL: Record<OrderEnd, DecisionResult> = {
  filled: "agent-failed",
  expired: "expired",
  lost: "expired",
  cancelled: "halted",
  rejected: "rejected-by-broker",
  stopped: "denied",
};

function orderOf({ state, data }: Step): OpenOrder {
  return required(orderById(state, data.order), `order ${data.order}`);
}

function release(step: Step): Draft[] {
  return [ExposureReleased.draft({ order: step.data.order, quantity: orderOf(step).reserved, reason: step.reason })];
}

function send(step: Step, { finalCheck }: TradePorts): Draft[] {
  const { id: order, symbol, side, quantity, limitPrice } = orderOf(step);
  const { record, objection } = finalCheck(step.data, step);
  if (objection) return [record, OrderEnded.draft({ order, end: "stopped", reason: objection })];
  const clientId = formatId(step.desk, order);
  return [
    record,
    OrderStored.draft({ order, clientId, date: step.state.read(tape).date, symbol, side, quantity, limitPrice }),
  ];
}

function brokerAnswered(step: Step): Progress {
  const { state } = orderOf(step);
  if (state === "unknown") return { is: "unsure", reason: "The broker has not said what became of the order" };
  return { is: state === "ended" ? "done" : "waiting" };
}

function filledInFull(step: Step): Progress {
  const { filled, quantity, end } = orderOf(step);
  return decimal(filled).gte(quantity) ? { is: "done" } : { is: "failed", reason: end?.reason ?? "It did not fill" };
}

function fillsMatchIntent(step: Step): Progress {
  const { side, quantity, limitPrice, filled, worstFill } = orderOf(step);
  if (decimal(filled).gt(quantity))
    return { is: "failed", reason: `The broker filled ${filled} of an order for ${quantity}` };
  return isWithinLimit({ side, limitPrice }, worstFill ?? limitPrice)
    ? { is: "done" }
    : { is: "failed", reason: `The broker filled at ${worstFill}, beyond the limit of ${limitPrice}` };
}

function routeSaga(ports: TradePorts): SagaDefinition<Trade> {
  return {
    name: "route",
    wakesOn: [OrderUnknown, OrderEnded],
    publishes: [ports.finalCheckType, OrderStored, OrderEnded, LookupRequested, ExposureReleased],
    steps: [
      {
        name: "send",
        run: (step) => send(step, ports),
        progress: brokerAnswered,
        compensation: {
          kind: "forward",
          patience: LOOKUP_PATIENCE,
          recover: ({ data }) => [LookupRequested.draft({ order: data.order })],
        },
      },
      {
        name: "settle",
        progress: filledInFull,
        compensation: { kind: "partial", stands: (step) => orderOf(step).filled !== "0", undoRest: release },
      },
      {
        name: "verify",
        progress: fillsMatchIntent,
        compensation: {
          kind: "escalate",
          brief: (step) => {
            const { symbol, side, quantity, limitPrice, filled, worstFill } = orderOf(step);
            return { symbol, side, quantity, limitPrice, filled, worstFill };
          },
        },
      },
    ],
  };
}

function closeDecision(step: Step, sagaEnd: SagaEnd): Draft[] {
  const { filled, quantity, end } = orderOf(step);
  if (decimal(filled).gte(quantity)) return [DecisionClosed.draft({ result: "filled" })];
  const withNoFill = end && sagaEnd !== "incident" ? RESULT_WITH_NO_FILL[end.end] : "agent-failed";
  const result = filled === "0" ? withNoFill : "partly-filled";
  return [DecisionClosed.draft({ result, reason: step.reason || end?.reason })];
}

/** How every desk's intent becomes an order: approve the position, commit the size, route the order. */
export function tradeSaga(ports: TradePorts): SagaDefinition<Trade> {
  return {
    name: TRADE_SAGA,
    publishes: [PositionApproved, LessonLearned, NotExecuted, SizeCommitted, ExposureReleased, DecisionClosed],
    steps: [
      {
        name: "approve the position",
        run: (step) => [
          PositionApproved.draft({ order: step.data.order }),
          ...ports
            .lessons({ ...orderOf(step), quantity: step.data.quantity }, step.state)
            .map((lesson) => LessonLearned.draft({ ...lesson, saga: step.saga })),
        ],
        compensation: {
          kind: "inverse",
          undo: ({ data, reason }) => [NotExecuted.draft({ order: data.order, reason })],
        },
      },
      {
        name: "commit the size",
        run: (step) => {
          const { order, quantity } = step.data;
          const cost = worstCaseCost({ ...orderOf(step), quantity });
          return [SizeCommitted.draft({ order, quantity, worstCaseCost: cost.toFixed(2) })];
        },
        compensation: { kind: "confirmed", confirmer: ports.confirmer, undo: release },
      },
      // The route compensates for itself, and no step comes after it.
      { name: "route the order", saga: routeSaga(ports), compensation: { kind: "inverse", undo: () => [] } },
    ],
    ended: closeDecision,
  };
}

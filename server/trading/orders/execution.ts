import { chain, type Draft, type PayloadOf } from "@/server/mesh/event";
import { DeadLettered } from "@/server/mesh/events";
import type { StateReader } from "@/server/mesh/projection";
import { BrokerReported, BrokerSilent } from "@/server/trading/brokers/broker";
import { MarketClosed } from "@/server/trading/market/events";
import { tape } from "@/server/trading/market/tape";
import { decimal } from "@/server/trading/money";
import { IncidentRaised } from "@/server/transactions/incidents";
import { type Agent, on } from "@/server/workspace/agent";
import { OrderAccepted, OrderEnded, OrderFilled, OrderUnknown } from "./events";
import { isLive, type OpenOrder, openOrders, orderById } from "./open-orders";

type Report = PayloadOf<typeof BrokerReported>;

function dayHasPassed({ storedOn }: OpenOrder, state: StateReader): boolean {
  return storedOn !== null && storedOn < state.read(tape).date;
}

/** A fee in kind comes off what is bought, and on top of what is sold. */
function sharesMovedBy(
  { quantity, feeInKind = "0" }: Report["fills"][number],
  { side, splitRatio }: OpenOrder,
): string {
  const moved = side === "buy" ? decimal(quantity).minus(feeInKind) : decimal(quantity).plus(feeInKind);
  return moved.times(splitRatio).toString();
}

/** Fills that are booked already are dropped as duplicates when published. */
function applyReport({ status, fills, reason }: Report, order: OpenOrder): Draft[] {
  const { id, symbol, side } = order;
  const decidedOn = order.storedOn ?? "";
  const booked = fills.map((fill) =>
    OrderFilled.draft({
      ...fill,
      order: id,
      symbol,
      side,
      decidedOn,
      shares: sharesMovedBy(fill, order),
    }),
  );
  if (!isLive(order)) return booked;
  if (status !== "working")
    return chain(...booked, OrderEnded.draft({ order: id, end: status, reason: reason ?? `The order was ${status}` }));
  return order.state === "working" ? booked : [OrderAccepted.draft({ order: id }), ...booked];
}

function applySilence(
  finding: PayloadOf<typeof BrokerSilent>["finding"],
  order: OpenOrder,
  state: StateReader,
): Draft[] {
  const { id } = order;
  if (finding === "unsent")
    return [OrderEnded.draft({ order: id, end: "cancelled", reason: "A halt came before it was sent" })];
  // A miss proves nothing while the order could still be on its way.
  if (finding === "missing" && dayHasPassed(order, state)) {
    return [OrderEnded.draft({ order: id, end: "lost", reason: "The order never reached the broker" })];
  }
  return order.state === "unknown" ? [] : [OrderUnknown.draft({ order: id, reason: "The broker did not answer" })];
}

/** Turns what the broker says, or fails to say, into the state of each order. */
export const execution: Agent = {
  id: "execution",
  role: "Follows each order to its end, and books each fill once",
  space: "execution",
  clearance: "restricted",
  ratePerMinute: Infinity,
  publishes: [OrderAccepted, OrderFilled, OrderEnded, OrderUnknown, IncidentRaised],
  subscriptions: [
    on(BrokerReported, ({ payload: report }, { state, hasSeen }) => {
      const order = orderById(state, report.order);
      if (order) return applyReport(report, order);
      return report.fills
        .filter(({ id }) => !hasSeen(OrderFilled, id))
        .map(({ id, quantity, price }) =>
          IncidentRaised.draft({
            title: "The broker reported a fill on a closed order",
            detail: `Fill ${id}, of ${quantity} at ${price}, is not booked.`,
          }),
        );
    }),
    on(BrokerSilent, ({ payload }, { state }) => {
      const order = orderById(state, payload.order);
      return order && isLive(order) ? applySilence(payload.finding, order, state) : [];
    }),
    on(
      DeadLettered,
      ({ decision }, { state }) =>
        openOrders(state)
          .filter((order) => order.last.decision === decision && isLive(order))
          .flatMap((order) => applySilence("no-answer", order, state)),
      { where: ({ payload }) => payload.agent === "broker" },
    ),
    on(MarketClosed, (_, { state }) =>
      openOrders(state)
        .filter((order) => isLive(order) && dayHasPassed(order, state))
        .map(({ id, last }) =>
          OrderUnknown.draft({ order: id, reason: "Its day has passed with no final report" }, { causedBy: [last] }),
        ),
    ),
  ],
};

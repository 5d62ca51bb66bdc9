import type { Draft } from "@/server/mesh/event";
import { formatId, parseId } from "@/server/mesh/ids";
import type { StateReader } from "@/server/mesh/projection";
import { CancelRequested, LookupRequested, OrderStored } from "@/server/trading/orders/events";
import { isLive, orderById } from "@/server/trading/orders/open-orders";
import { type Agent, afterCommit, type Subscription } from "@/server/workspace/agent";
import { type Broker, type BrokerReport, BrokerReported, BrokerSilent, type Reply } from "./broker";

/** A report that the broker sent unasked, linked to the order's last event. */
export function unaskedReport(report: BrokerReport, state: StateReader): Draft {
  const order = parseId(report.clientId)?.seq ?? 0;
  const last = orderById(state, order)?.last;
  return BrokerReported.draft({ ...report, order }, { causedBy: last ? [last] : [] });
}

function answer(order: number, reply: Reply): Draft[] {
  if (reply === "missing") return [BrokerSilent.draft({ order, finding: "missing" })];
  if (reply.length === 0) return [BrokerSilent.draft({ order, finding: "no-answer" })];
  return reply.map((report) => BrokerReported.draft({ ...report, order }));
}

/** The only agent that talks to the broker. It hears of an order only once the order is committed. */
export function connector(broker: Broker): Agent {
  const whileLive = (type: typeof LookupRequested, ask: (clientId: string) => Promise<Reply>): Subscription =>
    afterCommit(type, async ({ event }, { state }) => {
      const order = orderById(state, event.payload.order);
      return order && isLive(order) ? answer(order.id, await ask(formatId(event.desk, order.id))) : [];
    });

  return {
    id: "broker",
    role: "Carries orders, lookups and cancels to the broker, and brings back its reports",
    space: "execution",
    clearance: "restricted",
    ratePerMinute: Infinity,
    publishes: [BrokerReported, BrokerSilent],
    subscriptions: [
      afterCommit(
        OrderStored,
        async ({ event, recovered, attempts }, { state }) => {
          const { order: id, ...terms } = event.payload;
          const order = orderById(state, id);
          if (order?.state !== "stored") return [];
          if (!order.cancelling) return answer(id, await broker.place(terms, event.recordedAt));
          const mayHaveLeft = recovered || attempts.length > 0;
          return BrokerSilent.draft({ order: id, finding: mayHaveLeft ? "no-answer" : "unsent" });
        },
        { acts: true },
      ),
      whileLive(LookupRequested, (clientId) => broker.lookup(clientId)),
      whileLive(CancelRequested, (clientId) => broker.cancel(clientId)),
    ],
  };
}

import type { Market } from "@/server/trading/market/market";
import type { Day } from "@/server/trading/market/rows";
import type { Broker, BrokerOrder, BrokerReport, Reply } from "./broker";
import { matchOrder } from "./paper-fill";

export interface PaperOrder extends BrokerOrder {
  cancelled: boolean;
}

/** The paper broker keeps its own records, outside the desk's transaction, as a real broker does. */
export interface PaperLedger {
  /** Does nothing, and returns false, if the client id is known. */
  add(order: BrokerOrder): Promise<boolean>;
  find(clientId: string): Promise<PaperOrder | undefined>;
  /** In the order in which they came. */
  placedOn(date: Day): Promise<PaperOrder[]>;
  markCancelled(clientId: string): Promise<void>;
}

/** An order's fate is worked out from its day's bar on each request, so asking twice gives the same answer. */
export function paperBroker(ledger: PaperLedger, market: Market, today: () => Day): Broker {
  function reportOn(order: PaperOrder): BrokerReport {
    const { clientId } = order;
    const date = market.sessionAfter(order.date);
    if (order.cancelled) return { clientId, status: "cancelled", fills: [] };
    if (!date || date > today()) return { clientId, status: "working", fills: [] };

    const { bar, actions } = market.happenings(order.symbol, date);
    const expired = (reason: string): BrokerReport => ({ clientId, status: "expired", fills: [], reason });
    if (!bar) return expired("The instrument did not trade that day");
    if (actions.some(({ type }) => type === "split")) return expired("A split took effect before the open");

    const { fill, shortfall } = matchOrder(order, bar);
    const fills = fill ? [{ ...fill, id: `${clientId}/1`, date }] : [];
    return shortfall ? { ...expired(shortfall), fills } : { clientId, status: "filled", fills };
  }

  async function lookup(clientId: string): Promise<Reply> {
    const order = await ledger.find(clientId);
    return order ? [reportOn(order)] : "missing";
  }

  return {
    lookup,
    async place(order) {
      await ledger.add(order);
      return [{ clientId: order.clientId, status: "working", fills: [] }];
    },
    async cancel(clientId) {
      const order = await ledger.find(clientId);
      if (order && reportOn(order).status === "working") await ledger.markCancelled(clientId);
      return lookup(clientId);
    },
    async reports() {
      const dayBefore = market.sessionBefore(today());
      const due = dayBefore ? await ledger.placedOn(dayBefore) : [];
      return due.filter(({ cancelled }) => !cancelled).map(reportOn);
    },
  };
}

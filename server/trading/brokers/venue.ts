import { sha256 } from "@/server/platform/hash";
import type { Hours } from "@/server/trading/live/hours";
import type { Amount } from "@/server/trading/money";
import type { Broker, BrokerOrder, BrokerReport, Reply } from "./broker";
import type { PaperLedger } from "./paper";

/** An order that has not left this long after its last check, as after a crash, is not sent. */
const SEND_WITHIN_MS = 30_000;
const STALE = "Nothing was sent, as its checks had grown too old";
const ID_TAKEN = "Nothing was sent, as the broker has another order under its id, which a restore has forgotten";

/** Symbols are in upper case, so this can stand among them. */
export const CASH = "cash";

export type Holdings = Record<string, Amount>;

/** `id` is the venue's own. A fill's id need only be unique within its order. */
export interface VenueOrder extends Pick<BrokerReport, "status" | "fills"> {
  id: string;
  /** Left out where the venue is backed up and restored with the desk. */
  terms?: { symbol?: string; side?: string; quantity: number };
}

/** The calls in which places to trade differ. What makes them safe is written once, in `venueBroker`. */
export interface Venue {
  /** Returns null once it is taken, and the reason if it certainly was not. Throws if that is not known. */
  send(order: BrokerOrder): Promise<Error | null>;
  find(order: BrokerOrder): Promise<VenueOrder | null>;
  cancel(id: string, symbol: string): Promise<void>;
  /** Left out where the desk's books are the only ones. */
  holdings?(): Promise<Holdings>;
}

interface VenueParts {
  venue: Venue;
  /** Holds each order from before it is sent. */
  ledger: PaperLedger;
  hours: Hours;
  /** Keeps apart the client ids of two installs whose desks have one name. */
  salt: string;
  /** Words a failure without any secret. */
  explain(error: unknown): string;
}

/** A restored desk numbers its orders from an earlier point, so the venue may know the id as another order's. */
function isAnother({ terms }: VenueOrder, { symbol, side, quantity }: BrokerOrder): boolean {
  return terms !== undefined && (terms.symbol !== symbol || terms.side !== side || terms.quantity !== Number(quantity));
}

/** Sends each order at most once, whatever the venue makes of a client id that it has seen before. */
export function venueBroker({ venue, ledger, hours, salt, explain }: VenueParts): Broker {
  /** OKX takes 32 letters and digits, and the others take that too. */
  const outward = (order: BrokerOrder): BrokerOrder => ({
    ...order,
    clientId: sha256(`${salt} ${order.clientId}`).slice(0, 32),
  });
  const isOver = ({ date }: BrokerOrder): boolean => Date.now() >= hours.close(date);
  const rejected = ({ clientId }: BrokerOrder, reason: string): Reply => [
    { clientId, status: "rejected", fills: [], reason },
  ];

  async function reportOn(order: BrokerOrder, options?: { cancels: boolean }): Promise<Reply> {
    return reportFrom(order, await venue.find(outward(order)), options);
  }

  async function reportFrom(
    order: BrokerOrder,
    seen: VenueOrder | null,
    { cancels } = { cancels: false },
  ): Promise<Reply> {
    const { clientId, symbol } = order;
    let found = seen;
    // A crypto exchange has no day orders, so one is cancelled when its day is over.
    const lapses = found?.status === "working" && !cancels && isOver(order);
    if (found?.status === "working" && (cancels || lapses)) {
      await venue.cancel(found.id, symbol);
      found = await venue.find(outward(order));
    }
    if (!found) return "missing";
    const status = lapses && found.status === "cancelled" ? "expired" : found.status;
    return [{ clientId, status, fills: found.fills.map((fill) => ({ ...fill, id: `${clientId}/${fill.id}` })) }];
  }

  /** A database restored from a backup has forgotten what it sent. */
  async function beforeSending(order: BrokerOrder): Promise<Reply | "taken"> {
    try {
      const found = await venue.find(outward(order));
      return found && isAnother(found, order) ? "taken" : await reportFrom(order, found);
    } catch (error) {
      return rejected(order, `Nothing was sent, as the broker could not be asked: ${explain(error)}`);
    }
  }

  /** A miss proves nothing here, since the order may still be on its way. */
  async function afterDoubt(order: BrokerOrder): Promise<Reply> {
    const reply = await reportOn(order).catch(() => []);
    return reply === "missing" ? [] : reply;
  }

  async function ask(clientId: string, options?: { cancels: boolean }): Promise<Reply> {
    const order = await ledger.find(clientId);
    return order ? reportOn(order, options).catch((error) => Promise.reject(new Error(explain(error)))) : "missing";
  }

  return {
    async place(order, checkedAt = Date.now()) {
      if (await ledger.find(order.clientId)) return afterDoubt(order);
      const earlier = await beforeSending(order);
      if (earlier === "taken") return rejected(order, ID_TAKEN);
      if (earlier === "missing" && isOver(order))
        return rejected(order, "Nothing was sent, as its trading day is over");
      const isStale = (): boolean => Date.now() - checkedAt > SEND_WITHIN_MS;
      if (earlier === "missing" && isStale()) return rejected(order, STALE);
      const isFirst = await ledger.add(order);
      if (earlier !== "missing") return earlier;
      // This writer may have been frozen meanwhile, and replaced.
      if (!isFirst) return afterDoubt(order);
      if (isStale()) return rejected(order, STALE);
      return venue.send(outward(order)).then(
        (refusal) =>
          refusal ? rejected(order, explain(refusal)) : [{ clientId: order.clientId, status: "working", fills: [] }],
        () => afterDoubt(order),
      );
    },
    lookup: ask,
    cancel: (clientId) => ask(clientId, { cancels: true }),
    // A live desk asks after each open order every few seconds instead.
    reports: async () => [],
  };
}

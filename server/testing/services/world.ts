import { DAY_MS } from "@/server/platform/durations";
import { required } from "@/server/platform/errors";
import { addDays } from "@/server/trading/market/calendar";
import type { Day } from "@/server/trading/market/rows";
import { decimal } from "@/server/trading/money";

export const MOCK_KEYS = { key: "mock-key-id", secret: "mock-secret-key", passphrase: "mock-passphrase" };

export interface Call {
  method: string;
  host: string;
  path: string;
  /** From the query and the body together. */
  params: Record<string, string>;
  headers: Record<string, unknown>;
}

export type Answer = [status: number, body: unknown, headers?: Record<string, string>];

export interface MockOrder {
  id: string;
  clientId: string;
  symbol: string;
  side: string;
  quantity: string;
  price: string;
  filled: string;
  trades: { id: string; quantity: string; fee: string }[];
  state: "open" | "filled" | "cancelled";
}

/** The market and the one account behind every mock service. Tests change it as they go. */
export class World {
  orders: MockOrder[] = [];
  cash = "100000";
  held: Record<string, string> = {};
  /** A symbol with no `at` has just traded. One that is left out is unknown. */
  prices: Record<string, { price: number; at?: number }> = {};
  /** The share of what is bought that a crypto exchange keeps. */
  feeInKind = "0";
  /** As Alpaca lists them. */
  corporateActions: Record<string, object[]> = {};
  /** Lookups miss, as they can just after an order was taken. */
  hidesOrders = false;

  quote(symbol: string) {
    const quote = this.prices[symbol];
    return quote && { price: quote.price, at: quote.at ?? Date.now() };
  }

  /** A steady climb that has reached 100 by today. */
  bars(from: Day, through: Day) {
    const bars = [];
    for (let date = from; date <= through; date = addDays(date, 1)) {
      const age = Math.floor((Date.now() - Date.parse(date)) / DAY_MS);
      bars.push({ date, close: Number((100 * 0.997 ** age).toFixed(2)) });
    }
    return bars;
  }

  find(id: string | undefined) {
    return this.hidesOrders ? undefined : this.orders.findLast((order) => order.clientId === id || order.id === id);
  }

  /** Null if the account cannot pay for it. */
  accept(order: Omit<MockOrder, "id" | "filled" | "trades" | "state">) {
    if (order.side === "buy" && decimal(order.quantity).times(order.price).gt(this.cash)) return null;
    this.orders.push({ ...order, id: String(this.orders.length + 1), filled: "0", trades: [], state: "open" });
    return required(this.orders.at(-1), "order");
  }

  /** Fills a part of the latest order at its limit, or all that is left of it. */
  fill(part?: string) {
    const order = required(this.orders.at(-1), "order");
    const quantity = decimal(part ?? decimal(order.quantity).minus(order.filled));
    const [fee, bought] = order.side === "buy" ? [quantity.times(this.feeInKind), quantity] : [0, quantity.negated()];
    order.trades.push({ id: `${order.id}0${order.trades.length}`, quantity: String(quantity), fee: String(fee) });
    order.filled = quantity.plus(order.filled).toString();
    if (!part) order.state = "filled";
    this.cash = decimal(this.cash).minus(bought.times(order.price)).toString();
    this.held[order.symbol] = bought
      .minus(fee)
      .plus(this.held[order.symbol] ?? 0)
      .toString();
  }
}

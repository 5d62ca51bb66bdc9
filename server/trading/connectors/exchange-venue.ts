import type { Trade } from "ccxt";
import { messageOf, required } from "@/server/platform/errors";
import type { BrokerReport } from "@/server/trading/brokers/broker";
import { CASH, type Venue, type VenueOrder } from "@/server/trading/brokers/venue";
import { utcDay } from "@/server/trading/market/calendar";
import { decimal, sum } from "@/server/trading/money";
import { isKind, isRateLimit } from "./ccxt";
import type { ExchangeClient } from "./exchange";

const ENDS: Record<string, BrokerReport["status"]> = {
  closed: "filled",
  canceled: "cancelled",
  expired: "expired",
  rejected: "rejected",
};

/** Each of these says that the order was not taken. Any other failure leaves that open. */
const REFUSALS = ["InvalidOrder", "InsufficientFunds", "BadRequest", "AuthenticationError"] as const;

function isRefusal(error: unknown): error is Error {
  if (/duplicate/i.test(messageOf(error))) return false;
  // 451 is Binance refusing a country, which ccxt counts among passing outages.
  return (
    isKind(error, ...REFUSALS) ||
    isRateLimit(error) ||
    (isKind(error, "ExchangeNotAvailable") && / 451 /.test(messageOf(error)))
  );
}

/** A buy's fee is usually taken from the coins bought. One in a third currency is no part of the desk's books. */
function fillOf({ id, timestamp, amount, price, fee }: Trade, symbol: string): VenueOrder["fills"][number] {
  const [base, quote] = symbol.split("/");
  const feeIn = (currency: string | undefined): string =>
    decimal((fee?.currency === currency && fee?.cost) || 0).toString();
  return {
    id: required(id, "trade's id"),
    date: utcDay(timestamp ?? Date.now()),
    quantity: decimal(amount ?? 0).toString(),
    price: decimal(price ?? 0).toString(),
    fee: feeIn(quote),
    feeInKind: feeIn(base),
  };
}

/** `pairs` share one quote currency, which is the desk's cash. */
export function exchangeVenue({ ask }: ExchangeClient, pairs: readonly string[]): Venue {
  return {
    async send({ clientId: clientOrderId, symbol, side, quantity, limitPrice }) {
      try {
        return await ask(async (exchange) => {
          const [amount, price] = [Number(quantity), Number(limitPrice)];
          // ccxt would cut both to fit, and the order would no longer be the one that passed the gate.
          if (
            Number(exchange.amountToPrecision(symbol, amount)) !== amount ||
            Number(exchange.priceToPrecision(symbol, price)) !== price
          )
            return new Error(`${quantity} at ${limitPrice} does not fit the steps of ${symbol}`);
          await exchange.createOrder(symbol, "limit", side, amount, price, { clientOrderId });
          return null;
        });
      } catch (error) {
        if (isRefusal(error)) return error;
        throw error;
      }
    },
    async find({ clientId: clientOrderId, symbol }) {
      const order = await ask((exchange) => exchange.fetchOrder("", symbol, { clientOrderId })).catch((error) =>
        isKind(error, "OrderNotFound") ? null : Promise.reject(error),
      );
      if (!order) return null;
      const id = required(order.id, "order's id");
      const trades = order.filled ? await ask((exchange) => exchange.fetchOrderTrades(id, symbol)) : [];
      const fills = trades.map((trade) => fillOf(trade, symbol));
      // The list of trades can lag behind the order, which has not ended for the desk until all are in.
      const isWhole = sum(fills.map(({ quantity }) => quantity)).gte(order.filled ?? 0);
      const terms = { symbol: order.symbol, side: order.side, quantity: Number(order.amount) };
      return { id, terms, status: (isWhole && ENDS[order.status ?? ""]) || "working", fills };
    },
    async cancel(id, symbol) {
      await ask((exchange) => exchange.cancelOrder(id, symbol)).catch((error) =>
        isKind(error, "OrderNotFound") ? null : Promise.reject(error),
      );
    },
    async holdings() {
      const balances = await ask((exchange) => exchange.fetchBalance());
      const held = (currency = ""): string => decimal(balances[currency]?.total ?? 0).toString();
      return {
        ...Object.fromEntries(pairs.map((pair) => [pair, held(pair.split("/")[0])])),
        [CASH]: held(pairs[0]?.split("/")[1]),
      };
    },
  };
}

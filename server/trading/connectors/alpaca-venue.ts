import { ApiError, type trading } from "@alpacahq/alpaca-trade-api";
import type { BrokerReport } from "@/server/trading/brokers/broker";
import { CASH, type Venue, type VenueOrder } from "@/server/trading/brokers/venue";
import { exchangeTime } from "@/server/trading/market/calendar";
import { decimal } from "@/server/trading/money";
import { alpacaClient } from "./alpaca";
import type { Link } from "./link";

const ENDS: Record<string, BrokerReport["status"]> = {
  filled: "filled",
  canceled: "cancelled",
  replaced: "cancelled",
  expired: "expired",
  rejected: "rejected",
};

/** Each of these says that the order was not taken. */
const REFUSALS = [400, 401, 403, 404, 422, 429];

/** Alpaca gives running totals, not fills. They become one fill once the order has ended and they can no longer change. */
function orderOf({
  id = "",
  status = "new",
  symbol,
  side,
  qty,
  filledQty,
  filledAvgPrice,
  filledAt,
  updatedAt,
}: trading.Order): VenueOrder {
  const end = ENDS[status];
  const terms = { symbol, side, quantity: Number(qty) };
  const quantity = decimal(filledQty ?? 0);
  if (!end || quantity.isZero()) return { id, terms, status: end ?? "working", fills: [] };
  const { date } = exchangeTime((filledAt ?? updatedAt)?.getTime() ?? Date.now());
  const price = decimal(filledAvgPrice ?? 0).toString();
  return { id, terms, status: end, fills: [{ id: "total", date, quantity: quantity.toString(), price, fee: "0" }] };
}

function isAnswer(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

export function alpacaVenue(link: Link): Venue {
  const { orders, account, positions } = alpacaClient(link).trading;
  return {
    async send({ clientId: clientOrderId, symbol, side, quantity: qty, limitPrice }) {
      try {
        await orders.limit({ clientOrderId, symbol, side, qty, limitPrice, timeInForce: "day" });
        return null;
      } catch (error) {
        if (isAnswer(error, ...REFUSALS) && !/client_order_id/.test(error.message)) return error;
        throw error;
      }
    },
    find: ({ clientId: clientOrderId }) =>
      orders
        .getOrderByClientOrderId({ clientOrderId })
        .then(orderOf, (error) => (isAnswer(error, 404) ? null : Promise.reject(error))),
    // 422 says that it has ended meanwhile.
    cancel: (orderId) =>
      orders
        .deleteOrderByOrderID({ orderId })
        .catch((error) => (isAnswer(error, 422) ? undefined : Promise.reject(error))),
    async holdings() {
      const [{ cash }, held] = await Promise.all([account.getAccount(), positions.getAllOpenPositions()]);
      return { ...Object.fromEntries(held.map(({ symbol, qty }) => [symbol, qty])), [CASH]: cash ?? "0" };
    },
  };
}

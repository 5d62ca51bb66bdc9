import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { lastPrice } from "@/server/trading/market/tape";
import { type Decimal, decimal, sum, ZERO } from "@/server/trading/money";
import { type OpenOrder, openOrders } from "@/server/trading/orders/open-orders";
import { notionalOf, worstCaseCost } from "@/server/trading/orders/terms";
import { book } from "./book";

export interface Valuation {
  /** Cash plus positions at the last price. */
  nav: Decimal;
  /** Cash that no open order has reserved. */
  freeCash: Decimal;
  /** The value of each position. */
  held: Map<string, Decimal>;
  /** Each name's position plus its open buys. An open sale takes nothing off, since it may not fill. */
  exposure: Map<string, Decimal>;
  /** The orders that hold a reservation. */
  reserving: OpenOrder[];
}

/** `without` leaves out the order that is being checked again, so that it is not counted against itself. */
export function valuation(state: StateReader, without?: number): Valuation {
  const { cash, positions } = state.read(book);
  const held = new Map(
    Object.entries(positions).map(([symbol, { quantity }]) => [
      symbol,
      decimal(quantity).times(required(lastPrice(state, symbol), `price of ${symbol}`).price),
    ]),
  );
  const reserving = openOrders(state).filter(({ id, reserved }) => id !== without && reserved !== "0");
  const exposure = new Map(held);
  let freeCash = decimal(cash);
  for (const { symbol, side, reserved: quantity, limitPrice } of reserving) {
    if (side === "sell") continue;
    exposure.set(symbol, notionalOf({ quantity, limitPrice }).plus(exposure.get(symbol) ?? ZERO));
    freeCash = freeCash.minus(worstCaseCost({ side, quantity, limitPrice }));
  }
  return { nav: sum([...held.values()]).plus(cash), freeCash, held, exposure, reserving };
}

/** Shares held, less those that open sales have reserved. */
export function freeShares(held: Decimal, { reserving }: Valuation, symbol: string): Decimal {
  const selling = reserving.filter((order) => order.symbol === symbol && order.side === "sell");
  return held.minus(sum(selling.map(({ reserved, splitRatio }) => decimal(reserved).times(splitRatio))));
}

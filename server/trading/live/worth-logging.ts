import type { StateReader } from "@/server/mesh/projection";
import { MINUTE_MS } from "@/server/platform/durations";
import { lastPrice } from "@/server/trading/market/tape";
import { openOrders } from "@/server/trading/orders/open-orders";
import { positionIn } from "@/server/trading/portfolio/book";
import type { LiveQuote } from "./quotes";

const HELD_EVERY_MS = 60_000;
export const OTHERS_EVERY_MS = 15 * MINUTE_MS;
/** A move that matters to a loss limit, or to a trade that waits for people. */
const MOVE = 0.005;
/** A price with less life left could go stale between two checks of one order. */
export const MARGIN_MS = 1_000;

/** Quotes stream in far faster than the log should grow. `isActing` says that a gate may read the price next. */
export function isWorthLogging(
  state: StateReader,
  symbol: string,
  quote: LiveQuote,
  now: number,
  isActing: boolean,
): boolean {
  if (quote.freshUntil <= now) return false;
  const last = lastPrice(state, symbol);
  if (!last) return true;
  if (quote.freshUntil <= last.freshUntil && quote.price === last.price) return false;
  const hasOrder = openOrders(state).some((order) => order.symbol === symbol);
  const hasMoved = Math.abs(quote.price / last.price - 1) >= MOVE;
  if (isActing) return hasOrder || hasMoved || last.freshUntil < now + MARGIN_MS;
  if (hasOrder || positionIn(state, symbol)) return hasMoved || now - last.at >= HELD_EVERY_MS;
  return now - last.at >= OTHERS_EVERY_MS;
}

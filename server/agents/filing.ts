import type { Draft, PayloadOf } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { lastPrice, rulesFor } from "@/server/trading/market/tape";
import { type Amount, decimal } from "@/server/trading/money";
import { inLots, limitPriceFor, ORDER_INTENT, type Terms } from "@/server/trading/orders/terms";
import { book } from "@/server/trading/portfolio/book";
import { Intent } from "@/server/transactions/outcomes";

/** For an order that no vote stands behind, or whose vote is not yet known. */
export const NO_DISSENT = { spread: 0, dissent: false, margin: 1 };

/** The order at the feed's price. */
export function priced({ symbol, side, quantity }: Omit<Terms, "limitPrice">, state: StateReader): Terms {
  const rules = rulesFor(state, symbol);
  return {
    symbol,
    side,
    // A fee in kind leaves a position that is no whole number of lots.
    quantity: rules && side === "sell" ? inLots(decimal(quantity), rules).toString() : quantity,
    limitPrice: limitPriceFor(required(lastPrice(state, symbol), "price").price, side, rules),
  };
}

/** The quantity that this share of NAV buys at the limit price. It may be none. */
export function sharesFor(share: number, symbol: string, state: StateReader): Amount {
  const { limitPrice } = priced({ symbol, side: "buy", quantity: "1" }, state);
  return inLots(decimal(state.read(book).nav).times(share).div(limitPrice), rulesFor(state, symbol)).toString();
}

type Filing = Pick<PayloadOf<typeof Intent>, "key"> & Partial<PayloadOf<typeof Intent>>;

export function intentFor(action: Terms, confidence: number, filing: Filing): Draft {
  return Intent.draft(
    { kind: ORDER_INTENT, revision: 0, action, concerns: [], consensus: NO_DISSENT, ...filing },
    { subject: action.symbol, confidence },
  );
}

import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { round } from "@/server/platform/numbers";
import { addDays } from "@/server/trading/market/calendar";
import { tradedOn } from "@/server/trading/market/figures";
import type { Market } from "@/server/trading/market/market";
import type { Day } from "@/server/trading/market/rows";
import { tape } from "@/server/trading/market/tape";
import { type Amount, cents, decimal } from "@/server/trading/money";
import { OrderFilled } from "@/server/trading/orders/events";
import { limitPriceFor, type Side } from "@/server/trading/orders/terms";
import { book } from "@/server/trading/portfolio/book";
import { valuation } from "@/server/trading/portfolio/valuation";

const HISTORY_DAYS = 90;
/** The rest are a tool call away. */
const MAX_PRICES = 60;

interface PastTrade {
  date: Day;
  ticker: string;
  side: Side;
  quantity: Amount;
  price: Amount;
}

export const recentTrades = defineProjection<{ trades: PastTrade[] }>(
  "recent-trades",
  () => ({ trades: [] }),
  (on) => [
    on(OrderFilled, (state, { payload: { date, symbol: ticker, side, quantity, price } }) => {
      state.trades = [...since(state.trades, date), { date, ticker, side, quantity, price }];
    }),
  ],
);

function since(trades: readonly PastTrade[], today: Day): PastTrade[] {
  const first = addDays(today, -HISTORY_DAYS);
  return trades.filter(({ date }) => date >= first);
}

/** As shares of NAV, but for the count of names. Null where no rule sets one. */
export interface Limits {
  perName: number | null;
  perSector: number | null;
  names: number | null;
  /** The largest buy that needs no person. */
  orderAlone: number;
}

export interface Holding {
  ticker: string;
  quantity: Amount;
  cost: Amount;
  value: Amount;
  weight: number;
}

/** What the researcher and the decision maker are both told. */
export interface Situation {
  date: Day;
  nav: Amount;
  cash: Amount;
  holdings: Holding[];
  openOrders: { ticker: string; side: Side; quantity: Amount }[];
  limits: Limits;
  prices: { ticker: string; company: string; price: number; mostSharesAlone: number }[];
  trades: PastTrade[];
}

/** What a run starts with. */
export interface Brief {
  /** A model's id, or `rules`. */
  mind: string;
  /** Of the prompts and the model. */
  version: string;
  isReplay: boolean;
  /** Why no model may be asked, such as a budget that is used up. */
  barred: string | null;
  situation: Situation;
}

export function situationOf(state: StateReader, market: Market, limits: Limits): Situation {
  const { date, prices } = state.read(tape);
  const { nav, freeCash, held, reserving } = valuation(state);
  const holdings = Object.entries(state.read(book).positions).map(([ticker, { quantity, cost }]) => {
    const value = held.get(ticker) ?? decimal(0);
    return { ticker, quantity, cost: cents(cost), value: cents(value), weight: round(value.div(nav).toNumber()) };
  });
  const quoted = tradedOn(market, date)
    .filter((ticker, index) => index < MAX_PRICES || held.has(ticker))
    .map((ticker) => {
      // The close is what the tools say and the guardrail checks. An order is priced from the tape.
      const price = market.asOf(date).bars(ticker).latest()?.close ?? 0;
      const mostSharesAlone = nav
        .times(limits.orderAlone)
        .div(limitPriceFor(prices[ticker]?.price ?? price, "buy"))
        .floor()
        .toNumber();
      return { ticker, company: market.nameOf(ticker), price, mostSharesAlone };
    });
  return {
    date,
    nav: cents(nav),
    cash: cents(freeCash),
    limits,
    prices: quoted,
    holdings: holdings.sort((a, b) => (a.ticker < b.ticker ? -1 : 1)),
    openOrders: reserving.map(({ symbol: ticker, side, reserved: quantity }) => ({ ticker, side, quantity })),
    trades: since(state.read(recentTrades).trades, date),
  };
}

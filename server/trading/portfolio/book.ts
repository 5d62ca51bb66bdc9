import { z } from "zod";
import { defineEvent, type PayloadOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { CorporateActionApplied, MarketOpened } from "@/server/trading/market/events";
import { type Amount, amountSchema, decimal, positiveAmountSchema } from "@/server/trading/money";
import { OrderFilled } from "@/server/trading/orders/events";

const PORTFOLIO = { domain: "portfolio", classification: "confidential" } as const;

export const Funded = defineEvent({
  ...PORTFOLIO,
  name: "portfolio.funded",
  kind: "action",
  schema: z.object({ cash: positiveAmountSchema }),
});

/** The account's value after prices moved. */
export const Marked = defineEvent({
  ...PORTFOLIO,
  name: "portfolio.marked",
  kind: "inference",
  schema: z.object({ date: z.string(), nav: amountSchema, cash: amountSchema, benchmark: z.number() }),
});

/** The account after an order let go of what it had reserved. */
export const Recomputed = defineEvent({
  ...PORTFOLIO,
  name: "portfolio.recomputed",
  kind: "inference",
  schema: z.object({ nav: amountSchema, freeCash: amountSchema, exposure: amountSchema }),
});

export const PeakReset = defineEvent({
  ...PORTFOLIO,
  name: "portfolio.peak-reset",
  kind: "action",
  schema: z.object({}),
});

interface Position {
  quantity: Amount;
  /** What the shares held cost, with fees. */
  cost: Amount;
}

interface Book {
  cash: Amount;
  positions: Record<string, Position>;
  /** Profit from sales, after fees. */
  realised: Amount;
  dividends: Amount;
  /** As last marked, as at the close before today, and at its highest. */
  nav: Amount;
  openingNav: Amount;
  peakNav: Amount;
  losingStreak: number;
  /** Trading days since the last losing sale. */
  daysSinceLoss: number;
}

const NEVER_LOST_DAYS = 9_999;

export const book = defineProjection<Book>(
  "book",
  () => ({
    cash: "0",
    positions: {},
    realised: "0",
    dividends: "0",
    nav: "0",
    openingNav: "0",
    peakNav: "0",
    losingStreak: 0,
    daysSinceLoss: NEVER_LOST_DAYS,
  }),
  (on) => [
    on(Funded, (state, { payload: { cash } }) => {
      Object.assign(state, { cash, nav: cash, openingNav: cash, peakNav: cash });
    }),
    on(OrderFilled, (state, { payload }) => (payload.side === "buy" ? buy(state, payload) : sell(state, payload))),
    on(CorporateActionApplied, (state, { payload: { symbol, type, value } }) => {
      const position = state.positions[symbol];
      if (!position) return;
      const scaled = decimal(position.quantity).times(value);
      if (type === "split") position.quantity = scaled.toString();
      else {
        state.cash = scaled.plus(state.cash).toString();
        state.dividends = scaled.plus(state.dividends).toString();
      }
    }),
    on(MarketOpened, (state) => {
      state.openingNav = state.nav;
      state.daysSinceLoss = Math.min(NEVER_LOST_DAYS, state.daysSinceLoss + 1);
    }),
    on(Marked, (state, { payload: { nav } }) => {
      state.nav = nav;
      if (decimal(nav).gt(state.peakNav)) state.peakNav = nav;
    }),
    on(PeakReset, (state) => {
      state.peakNav = state.nav;
    }),
  ],
);

type Fill = PayloadOf<typeof OrderFilled>;

function buy(state: Book, { symbol, quantity, shares, price, fee }: Fill): void {
  const paid = decimal(quantity).times(price).plus(fee);
  const held = state.positions[symbol];
  state.cash = decimal(state.cash).minus(paid).toString();
  state.positions[symbol] = {
    quantity: decimal(held?.quantity ?? 0)
      .plus(shares)
      .toString(),
    cost: paid.plus(held?.cost ?? 0).toString(),
  };
}

function sell(state: Book, { symbol, quantity, shares, price, fee }: Fill): void {
  const received = decimal(quantity).times(price).minus(fee);
  const held = state.positions[symbol] ?? { quantity: "0", cost: "0" };
  const left = decimal(held.quantity).minus(shares);
  // The cost that stays is rounded, and the rest is taken by subtraction, so that no fraction of a cent is lost.
  const costLeft = left.gt(0) ? left.times(held.cost).div(held.quantity).toDecimalPlaces(6) : decimal(0);
  const profit = received.minus(decimal(held.cost).minus(costLeft));

  state.cash = received.plus(state.cash).toString();
  state.realised = profit.plus(state.realised).toString();
  state.losingStreak = profit.lt(0) ? state.losingStreak + 1 : 0;
  if (profit.lt(0)) state.daysSinceLoss = 0;
  if (left.isZero()) delete state.positions[symbol];
  else state.positions[symbol] = { quantity: left.toString(), cost: costLeft.toString() };
}

export function positionIn(state: StateReader, symbol: string): Position | undefined {
  const { positions } = state.read(book);
  return Object.hasOwn(positions, symbol) ? positions[symbol] : undefined;
}

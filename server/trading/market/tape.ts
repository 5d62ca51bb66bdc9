import { defineProjection, type StateReader } from "@/server/mesh/projection";
import type { TradingRules } from "@/server/trading/orders/terms";
import { CorporateActionApplied, MarketClosed, MarketOpened, Quoted, RulesListed } from "./events";
import type { Day } from "./rows";

interface LastPrice {
  price: number;
  at: number;
  freshUntil: number;
}

/** Where the desk's feed has got to. */
interface Tape {
  /** Empty until the first open. */
  date: Day;
  /** Trading days seen, which is what "for five trading days" is counted in. */
  session: number;
  prices: Record<string, LastPrice>;
  /** What 1 put into the benchmark at the desk's first close is worth. */
  benchmark: number;
  /** Only on a live desk. */
  rules?: Record<string, TradingRules>;
}

export const tape = defineProjection<Tape>(
  "tape",
  () => ({ date: "", session: 0, prices: {}, benchmark: 1 }),
  (on) => [
    on(MarketOpened, (state, { payload }) => {
      state.date = payload.date;
      state.session++;
    }),
    on(CorporateActionApplied, ({ prices }, { payload: { symbol, type, value } }) => {
      const last = prices[symbol];
      if (last && type === "split") last.price /= Number(value);
    }),
    on(MarketClosed, (state, { payload: { closes, freshUntil, benchmarkChange }, time }) => {
      for (const [symbol, price] of Object.entries(closes)) state.prices[symbol] = { price, at: time, freshUntil };
      if (state.session > 1) state.benchmark *= 1 + benchmarkChange;
    }),
    on(RulesListed, (state, { payload }) => {
      state.rules = { ...state.rules, ...payload.rules };
    }),
    on(Quoted, ({ prices }, { payload: { symbol, price, freshUntil }, time }) => {
      prices[symbol] = { price, at: time, freshUntil };
    }),
  ],
);

export function lastPrice(state: StateReader, symbol: string): LastPrice | undefined {
  const { prices } = state.read(tape);
  return Object.hasOwn(prices, symbol) ? prices[symbol] : undefined;
}

export function rulesFor(state: StateReader, symbol: string): TradingRules | undefined {
  const { rules } = state.read(tape);
  return rules && Object.hasOwn(rules, symbol) ? rules[symbol] : undefined;
}

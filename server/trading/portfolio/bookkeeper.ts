import type { Draft } from "@/server/mesh/event";
import { round } from "@/server/platform/numbers";
import { MarketClosed, Quoted } from "@/server/trading/market/events";
import { tape } from "@/server/trading/market/tape";
import { sum } from "@/server/trading/money";
import { ExposureReleased } from "@/server/trading/orders/events";
import { type Agent, type Context, on } from "@/server/workspace/agent";
import { book, Funded, Marked, positionIn, Recomputed } from "./book";
import { valuation } from "./valuation";

function mark({ state }: Context): Draft {
  const { date, benchmark } = state.read(tape);
  const nav = valuation(state).nav.toDecimalPlaces(8).toString();
  return Marked.draft({ date, nav, cash: state.read(book).cash, benchmark: round(benchmark, 6) });
}

export const bookkeeper: Agent = {
  id: "bookkeeper",
  role: "Values the account whenever prices move or an order lets go of its reservation",
  space: "portfolio",
  clearance: "restricted",
  ratePerMinute: Infinity,
  publishes: [Funded, Marked, Recomputed],
  subscriptions: [
    on(MarketClosed, (_, context) => mark(context)),
    on(Quoted, ({ payload }, context) => (positionIn(context.state, payload.symbol) ? mark(context) : undefined)),
    on(ExposureReleased, (_, { state }) => {
      const { nav, freeCash, exposure } = valuation(state);
      return Recomputed.draft({
        nav: nav.toFixed(2),
        freeCash: freeCash.toFixed(2),
        exposure: sum([...exposure.values()]).toFixed(2),
      });
    }),
  ],
};

import { Researched } from "@/server/agents/council/events";
import { type Awaiting, awaitOutcome, forgetThrough, resolvedBy } from "@/server/agents/forecasts";
import { TrustUpdated } from "@/server/governance/trust/trust";
import { defineProjection } from "@/server/mesh/projection";
import { BarClosed, CorporateActionApplied, HORIZON_DAYS, HorizonReached } from "@/server/trading/market/events";
import type { Regime } from "@/server/trading/market/regime";
import { type Amount, decimal } from "@/server/trading/money";
import { OrderFilled } from "@/server/trading/orders/events";
import { SIGNALS } from "@/server/trading/signal-names";
import { GraphUpdated, TradeAttributed } from "./events";
import { addDay, type Evidence, type Graph, type Outcome } from "./graph";

/** A position from its first buy until it is sold out. */
interface RoundTrip {
  openedOn: string;
  shares: Amount;
  /** Cash in less cash out. */
  cashFlow: Amount;
  price: number;
  /** The dollars that the graph expected of each signal, added up over the days held. */
  expected: number[];
}

interface Learning {
  awaiting: Awaiting<number[]>;
  /** Today's outcomes, until the scorekeeper says which regime they began in. */
  resolved: Outcome[];
  evidence: Evidence;
  regime: Regime;
  graph: Graph | null;
  trips: Record<string, RoundTrip>;
}

function accrue({ graph, regime }: Learning, trip: RoundTrip, signals: readonly number[]): void {
  if (!graph) return;
  const valueADay = (Number(trip.shares) * trip.price) / HORIZON_DAYS;
  const { effects } = graph.regimes[regime];
  trip.expected = SIGNALS.map(
    (signal, index) => (trip.expected[index] ?? 0) + valueADay * effects[signal].mean * (signals[index] ?? 0),
  );
}

/** Every setup counts, traded or not. Learning from trades alone would see only the signals that the desk already likes. */
export const learning = defineProjection<Learning>(
  "attribution",
  () => ({ awaiting: {}, resolved: [], evidence: { days: 0, blocks: [] }, regime: "calm-up", graph: null, trips: {} }),
  (on) => [
    on(Researched, (state, event) => {
      const signals = SIGNALS.map((signal) => event.payload.signals[signal] ?? 0);
      const isRepeat = state.awaiting[event.time]?.[event.subject ?? ""] !== undefined;
      const trip = state.trips[event.subject ?? ""];
      if (trip && !isRepeat) accrue(state, trip, signals);
      awaitOutcome(state.awaiting, event, signals);
    }),
    on(HorizonReached, (state, { payload }) => {
      state.resolved = resolvedBy(state.awaiting, payload).map(({ value: signals, change }) => ({ signals, change }));
      forgetThrough(state.awaiting, payload.from);
    }),
    on(TrustUpdated, (state, { payload: { regime, regimeThen } }) => {
      addDay(state.evidence, regimeThen, state.resolved);
      Object.assign(state, { regime, resolved: [] });
    }),
    on(GraphUpdated, (state, { payload }) => {
      state.graph = payload;
    }),
    on(BarClosed, ({ trips }, { subject, payload }) => {
      const trip = trips[subject ?? ""];
      if (trip) trip.price = payload.close;
    }),
    on(OrderFilled, ({ trips }, { payload: { symbol, side, date, quantity, shares, price, fee } }) => {
      const trip = trips[symbol] ?? { openedOn: date, shares: "0", cashFlow: "0", price: Number(price), expected: [] };
      const sign = side === "buy" ? 1 : -1;
      trip.shares = decimal(shares).times(sign).plus(trip.shares).toString();
      trip.cashFlow = decimal(quantity).times(price).times(-sign).minus(fee).plus(trip.cashFlow).toString();
      trips[symbol] = trip;
    }),
    on(CorporateActionApplied, ({ trips }, { payload: { symbol, type, value } }) => {
      const trip = trips[symbol];
      if (!trip) return;
      const scaled = decimal(trip.shares).times(value);
      if (type === "split") trip.shares = scaled.toString();
      else trip.cashFlow = scaled.plus(trip.cashFlow).toString();
    }),
    on(TradeAttributed, ({ trips }, { payload }) => {
      delete trips[payload.symbol];
    }),
  ],
);

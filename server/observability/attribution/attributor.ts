import { readOrder } from "@/server/governance/gates/gate";
import { Simulated } from "@/server/governance/risk/outlook";
import { TrustUpdated } from "@/server/governance/trust/trust";
import type { Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { chance } from "@/server/platform/chance";
import { required } from "@/server/platform/errors";
import { barChanges } from "@/server/trading/market/figures";
import type { MarketAccess } from "@/server/trading/market/market";
import { TRADING_DAYS_A_YEAR } from "@/server/trading/market/rows";
import { lastPrice, tape } from "@/server/trading/market/tape";
import { cents, decimal, sum } from "@/server/trading/money";
import { OrderFilled } from "@/server/trading/orders/events";
import { COMMISSION, SLIPPAGE } from "@/server/trading/orders/terms";
import { positionIn } from "@/server/trading/portfolio/book";
import { SIGNALS } from "@/server/trading/signal-names";
import { decisionOf, type IntentEvent } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import { type Agent, on } from "@/server/workspace/agent";
import { GraphUpdated, TradeAttributed } from "./events";
import { bySignal, graphFrom } from "./graph";
import { learning } from "./learning";
import { simulateOutlook } from "./monte-carlo";
import type { Normal } from "./regression";

const UPDATE_EVERY_DAYS = 5;

/** Empty until there is a graph, and on a desk that has no signals. */
function driftsFor(symbol: string, signalAt: number, state: StateReader): Normal[] {
  const { graph, regime, awaiting } = state.read(learning);
  const signals = awaiting[signalAt]?.[symbol];
  if (!graph || !signals) return [];
  const { drift, effects } = graph.regimes[regime];
  const scaled = SIGNALS.map((signal, index) => {
    const strength = signals[index] ?? 0;
    return { mean: effects[signal].mean * strength, sd: effects[signal].sd * Math.abs(strength) };
  });
  return [drift, ...scaled];
}

function lookAhead(intent: IntentEvent, deskSeed: number, market: MarketAccess, state: StateReader): Draft | undefined {
  const terms = readOrder(intent, state);
  if (typeof terms === "string") return undefined;
  const { symbol, side, quantity } = terms;
  const { price } = required(lastPrice(state, symbol), "price");
  const value = Number(quantity) * price;
  const seed = Math.floor(chance(deskSeed, intent.seq) * 2 ** 31);
  const drifts = driftsFor(symbol, required(decisionOf(intent, state), "decision").signalAt, state);
  const outlook = simulateOutlook({
    seed,
    drifts,
    changes: barChanges(market(state), symbol, TRADING_DAYS_A_YEAR),
    held: Number(positionIn(state, symbol)?.quantity ?? 0) * price,
    traded: side === "buy" ? value : -value,
    costs: value * (Number(COMMISSION) + Number(SLIPPAGE)),
  });
  return Simulated.draft({ intent: intent.seq, quantity, seed, usesSignals: drifts.length > 0, ...outlook });
}

function closedTrade(symbol: string, state: StateReader): Draft | undefined {
  const trip = state.read(learning).trips[symbol];
  if (!trip || !decimal(trip.shares).isZero()) return undefined;
  const [profit, parts] = [cents(trip.cashFlow), bySignal((index) => cents(trip.expected[index] ?? 0))];
  const unexplained = cents(decimal(profit).minus(sum(Object.values(parts))));
  return TradeAttributed.draft({
    symbol,
    openedOn: trip.openedOn,
    closedOn: state.read(tape).date,
    profit,
    bySignal: parts,
    unexplained,
  });
}

export function attributor(market: MarketAccess, seed: number): Agent {
  return {
    id: "attribution",
    role: "Learns which signals go with later returns, and simulates each order before it is placed",
    space: "risk",
    clearance: "restricted",
    publishes: [GraphUpdated, Simulated, TradeAttributed],
    subscriptions: [
      on(TrustUpdated, ({ payload }, { state }) => {
        const graph = payload.session % UPDATE_EVERY_DAYS === 0 && graphFrom(state.read(learning).evidence);
        return graph ? GraphUpdated.draft(graph) : undefined;
      }),
      on(Intent, (intent, { state }) => lookAhead(intent, seed, market, state)),
      on(OrderFilled, ({ payload }, { state }) => closedTrade(payload.symbol, state)),
    ],
  };
}

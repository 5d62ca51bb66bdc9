import type { Objection } from "@/server/agents/limits";
import { Proposed } from "@/server/consensus/events";
import { chain, type DeskEvent, type Draft, type PayloadOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { DAY_MS } from "@/server/platform/durations";
import { required } from "@/server/platform/errors";
import type { MarketAccess } from "@/server/trading/market/market";
import { lastPrice, rulesFor } from "@/server/trading/market/tape";
import { Decimal, decimal } from "@/server/trading/money";
import { ExposureReserved } from "@/server/trading/orders/events";
import { openOrders } from "@/server/trading/orders/open-orders";
import { inLots, leastQuantity, limitPriceFor, type TradingRules } from "@/server/trading/orders/terms";
import { book, positionIn } from "@/server/trading/portfolio/book";
import { positionCap, REBALANCE, weightOf } from "@/server/trading/portfolio/position-cap";
import { DecisionClosed, decisionOf } from "@/server/transactions/decisions";
import { type Recalled, recall, type Setting } from "@/server/transactions/memory";
import { Recommendation, RequestClosed } from "@/server/transactions/outcomes";
import type { DecisionResult } from "@/server/transactions/results";
import type { Context } from "@/server/workspace/agent";
import { type Move, Planned, type Viewed } from "./events";
import { PORTFOLIO_AGENT } from "./playbook";
import { appetiteFor, cautionOn, ENTRY_STANCE, EXIT_STANCE } from "./playbook-settings";
import { type Raised, raise } from "./raise";
import { MAX_ORDER_SHARE } from "./sizer";

/** A position is built in steps, and a person who said no is not asked again the next day. */
const BETWEEN_BUYS_MS = 28 * DAY_MS;
const AFTER_REJECTION_MS = 7 * DAY_MS;
/** Building a position right up to its cap would call for a trim after the next good day. */
const FULL_SHARE_OF_CAP = 0.6;
const MIN_ORDER_SHARE = "0.01";

export const pauses = defineProjection<Record<"lastBuy" | "lastRejection", Record<string, number>>>(
  "portfolio-pauses",
  () => ({ lastBuy: {}, lastRejection: {} }),
  (on) => [
    on(ExposureReserved, ({ lastBuy }, { payload, time }) => {
      if (payload.side === "buy") lastBuy[payload.symbol] = time;
    }),
    on(RequestClosed, ({ lastRejection }, { payload, subject, time }) => {
      if (subject !== null && payload.topic === "trade" && payload.state === "rejected") lastRejection[subject] = time;
    }),
  ],
);

export interface PortfolioPorts {
  market: MarketAccess;
  objection: Objection;
}

/** The fewest shares worth an order. */
export function smallestBuy(limitPrice: string, nav: string, rules?: TradingRules): Decimal {
  return Decimal.max(
    leastQuantity(limitPrice, rules),
    inLots(decimal(nav).times(MIN_ORDER_SHARE).div(limitPrice), rules),
  );
}

/** Fees in kind leave dust, which is too little for any order. */
function holdsEnoughToSell(state: StateReader, symbol: string): boolean {
  const [position, rules] = [positionIn(state, symbol), rulesFor(state, symbol)];
  if (!position || !rules) return position !== undefined;
  const limitPrice = limitPriceFor(required(lastPrice(state, symbol), "price").price, "sell", rules);
  return leastQuantity(limitPrice, rules).lte(position.quantity);
}

/** With its key, so that a lesson can be traced to the plans that read it. */
function read(state: StateReader, setting: Setting): Recalled & { key: string } {
  const { value, scope } = recall(state, PORTFOLIO_AGENT, setting);
  return { key: setting.key, value, scope };
}

type View = DeskEvent<PayloadOf<typeof Viewed>>;

function hold({ payload: { forecast } }: View, result: DecisionResult, reason?: string): Draft[] {
  return chain(Planned.draft({ move: "hold", forecast }), DecisionClosed.draft({ result, reason }));
}

function propose(plan: Draft, move: Move, { reason, confidence }: Raised): Draft[] {
  const expertise = move === REBALANCE ? "sizing" : "outlook";
  return chain(plan, Proposed.draft({ kind: move, expertise, reason }, { confidence }));
}

function planBuy(view: View, symbol: string, context: Context, ports: PortfolioPorts): Draft[] {
  const { state, time } = context;
  const { forecast } = view.payload;
  const entry = read(state, ENTRY_STANCE);
  const caution = read(state, cautionOn(symbol));
  const raised = raise("buy", view.payload, { entry, caution });
  if (!raised) return hold(view, "no-signal");
  if (time - (state.read(pauses).lastBuy[symbol] ?? -Infinity) < BETWEEN_BUYS_MS)
    return hold(view, "held-back", "Ordered recently");

  if (weightOf(state, symbol) > positionCap(state) * FULL_SHARE_OF_CAP)
    return hold(view, "held-back", "Held at full size");

  const rules = rulesFor(state, symbol);
  const limitPrice = limitPriceFor(required(lastPrice(state, symbol), "price").price, "buy", rules);
  if (decimal(state.read(book).nav).times(MAX_ORDER_SHARE).lt(leastQuantity(limitPrice, rules).times(limitPrice))) {
    return hold(view, "no-room", "One share costs more than 5% of NAV");
  }
  const objection = ports.objection(
    { symbol, side: "buy", quantity: String(smallestBuy(limitPrice, state.read(book).nav, rules)), limitPrice },
    context,
  );
  if (objection) return hold(view, "no-room", objection);

  const appetite = read(state, appetiteFor(ports.market(state).sector(symbol)));
  const plan = Planned.draft({ move: "buy", forecast, recalled: { entry, caution, appetite } });
  return propose(plan, "buy", raised);
}

/** What the portfolio agent makes of a view. The bull can raise a buy and the bear an exit, and then all three vote. */
export function planFor(view: View, context: Context, ports: PortfolioPorts): Draft[] {
  const { state, board, time } = context;
  const symbol = required(view.subject, "subject");
  const { forecast } = view.payload;
  const open = openOrders(state).find((order) => order.symbol === symbol);
  // A dead letter sent again can bring a second view to a decision whose order is under way.
  if (open) return open.last.decision === view.decision ? [] : hold(view, "held-back", "An order is still open");
  if (time - (state.read(pauses).lastRejection[symbol] ?? -Infinity) < AFTER_REJECTION_MS) {
    return hold(view, "held-back", "Rejected recently");
  }

  if (holdsEnoughToSell(state, symbol)) {
    const exit = read(state, EXIT_STANCE);
    const raised = raise("exit", view.payload, { exit });
    if (raised) {
      const plan = Planned.draft({ move: "exit", forecast, recalled: { exit } });
      return propose(plan, "exit", raised);
    }
    const advice = board.read(Recommendation, view).find(({ payload }) => payload.advice === REBALANCE);
    if (advice) {
      return propose(Planned.draft({ move: REBALANCE, forecast }, { causedBy: [view, advice] }), REBALANCE, {
        reason: advice.payload.reason,
        confidence: 1,
      });
    }
  }

  // The missing voice might have been the one against.
  const failed = decisionOf(view, state)?.failed ?? [];
  if (failed.length > 0) return hold(view, "agent-failed", `${failed.join(", ")} failed`);
  return planBuy(view, symbol, context, ports);
}

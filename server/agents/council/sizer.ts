import { Proposed, Resolved, Voted } from "@/server/consensus/events";
import type { PayloadOf } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import { clamp, round } from "@/server/platform/numbers";
import type { MarketAccess } from "@/server/trading/market/market";
import { lastPrice, rulesFor } from "@/server/trading/market/tape";
import { Decimal, decimal } from "@/server/trading/money";
import { inLots, leastQuantity, limitPriceFor, type Terms } from "@/server/trading/orders/terms";
import { book, positionIn } from "@/server/trading/portfolio/book";
import { positionCap, REBALANCE, weightOf } from "@/server/trading/portfolio/position-cap";
import { volatilityOf } from "@/server/trading/portfolio/risk-figures";
import { type Agent, on } from "@/server/workspace/agent";
import { Planned, Sized } from "./events";

export const MAX_ORDER_SHARE = "0.05";
/** A buy shrinks in proportion as volatility rises above this, down to half. */
const CALM_VOLATILITY = 0.3;
/** A trim goes below the cap, so that the next good day does not call for another. */
const TRIM_TO_SHARE_OF_CAP = 0.9;

type SizeBasis = PayloadOf<typeof Sized>["basis"];

export function sizeOrder({
  move,
  nav,
  held,
  lastPrice: price,
  volatility,
  appetite,
  cap,
  rules,
}: SizeBasis): Omit<Terms, "symbol"> {
  const side = move === "buy" ? "buy" : "sell";
  const limitPrice = limitPriceFor(price, side, rules);
  const sized = (quantity: Decimal): Omit<Terms, "symbol"> => ({ side, limitPrice, quantity: quantity.toString() });
  const sellable = rules ? inLots(decimal(held), rules) : decimal(held);
  if (move === "exit") return sized(sellable);
  if (move === REBALANCE) {
    const kept = inLots(decimal(nav).times(cap).times(TRIM_TO_SHARE_OF_CAP).div(price), rules);
    return sized(sellable.minus(kept));
  }
  const share = clamp(appetite, 0, 1) * clamp(CALM_VOLATILITY / volatility, 0.5, 1);
  const wanted = inLots(decimal(nav).times(MAX_ORDER_SHARE).times(share).div(limitPrice), rules);
  return sized(Decimal.max(leastQuantity(limitPrice, rules), wanted));
}

export function sizer(market: MarketAccess): Agent {
  return {
    id: "sizer",
    role: "Turns an agreed move into a quantity and a limit price",
    space: "portfolio",
    clearance: "confidential",
    publishes: [Sized, Voted],
    subscriptions: [
      on(
        Proposed,
        ({ subject }, { state }) => {
          const isOver = weightOf(state, required(subject, "subject")) > positionCap(state);
          const reason = isOver ? "The position is over its cap" : "The position is within its cap";
          return Voted.draft({ choice: isOver ? "endorse" : "challenge", reason }, { confidence: 1 });
        },
        { where: ({ payload }) => payload.kind === REBALANCE },
      ),
      on(
        Resolved,
        (resolved, { board, state }) => {
          const symbol = required(resolved.subject, "subject");
          const { move, recalled } = required(board.read(Planned, resolved)[0], "plan for this decision").payload;
          if (move === "hold") return undefined;
          const rules = rulesFor(state, symbol);
          const basis: SizeBasis = {
            move,
            nav: state.read(book).nav,
            held: positionIn(state, symbol)?.quantity ?? "0",
            lastPrice: required(lastPrice(state, symbol), "price").price,
            volatility: round(volatilityOf(market(state), symbol)),
            appetite: recalled?.appetite?.value ?? 1,
            cap: positionCap(state),
            ...(rules && { rules }),
          };
          return Sized.draft({ symbol, ...sizeOrder(basis), basis });
        },
        { where: ({ payload }) => payload.result === "endorsed" || payload.result === "tie" },
      ),
    ],
  };
}

import { intentFor, NO_DISSENT } from "@/server/agents/filing";
import { Proposed, Resolved, Voted } from "@/server/consensus/events";
import { chain } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { type Amount, cents, decimal } from "@/server/trading/money";
import { type Terms, worstCaseCost } from "@/server/trading/orders/terms";
import { positionIn } from "@/server/trading/portfolio/book";
import { freeShares, valuation } from "@/server/trading/portfolio/valuation";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import { type Agent, on } from "@/server/workspace/agent";
import { ToolCalled } from "./events";
import { signalBehind, voteOn } from "./signal-vote";

export const EXECUTION_AGENT = { id: "swarm-execution", space: "portfolio" } as const;

type Portfolio = Record<"nav" | "freeCash" | "freeShares", Amount>;

function getPortfolio(symbol: string, state: StateReader): Portfolio {
  const value = valuation(state);
  const shares = freeShares(decimal(positionIn(state, symbol)?.quantity ?? 0), value, symbol);
  return { nav: cents(value.nav), freeCash: cents(value.freeCash), freeShares: shares.toString() };
}

function shortfall(order: Terms, portfolio: Portfolio): string | undefined {
  if (order.side === "buy")
    return worstCaseCost(order).gt(portfolio.freeCash) ? "There is too little free cash" : undefined;
  return decimal(order.quantity).gt(portfolio.freeShares) ? "There are too few free shares" : undefined;
}

export const executionAgent: Agent = {
  ...EXECUTION_AGENT,
  role: "Reads the portfolio before it votes, and places the order of a signal that passed",
  clearance: "confidential",
  publishes: [ToolCalled, Voted, Intent, DecisionClosed],
  subscriptions: [
    on(Proposed, (proposed, context) => {
      const { order } = signalBehind(proposed, context);
      const result = getPortfolio(order.symbol, context.state);
      return [
        ToolCalled.draft({ tool: "get_portfolio", result }),
        voteOn(shortfall(order, result), "The portfolio covers it"),
      ];
    }),
    on(Resolved, (resolved, context) => {
      const { result, margin } = resolved.payload;
      if (result !== "endorsed") return DecisionClosed.draft({ result: result === "no-quorum" ? result : "outvoted" });
      const { order, confidence, revision } = signalBehind(resolved, context);
      const consensus = { ...NO_DISSENT, margin };
      return chain(
        ToolCalled.draft({ tool: "place_order", result: order }),
        intentFor(order, confidence, { key: `signal ${resolved.decision}`, revision, consensus }),
      );
    }),
  ],
};

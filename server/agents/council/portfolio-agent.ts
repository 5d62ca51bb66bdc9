import { largestAllowed, objectionAtAnySize, SentBack } from "@/server/agents/limits";
import { refile } from "@/server/agents/refile";
import { Proposed, Resolved } from "@/server/consensus/events";
import type { DeskEvent, Draft, PayloadOf } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import { decimal } from "@/server/trading/money";
import { ORDER_INTENT, type Terms } from "@/server/trading/orders/terms";
import { REBALANCE } from "@/server/trading/portfolio/position-cap";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import { type Agent, type Context, on } from "@/server/workspace/agent";
import { Planned, Sized, Viewed } from "./events";
import { PORTFOLIO_AGENT } from "./playbook";
import { type PortfolioPorts, planFor, smallestBuy } from "./portfolio-plan";

type Concerns = PayloadOf<typeof Intent>["concerns"];

/** Dissent and a tied vote go to a person. A routine trim does not rest on the scorers, so their dissent is no concern. */
export function concernsOver(
  view: { dissent: boolean; spread: number },
  vote: { kind: string; result: string },
): Concerns {
  const apart = `Bull and bear are ${Math.round(view.spread * 100)} points apart.`;
  return [
    ...(view.dissent && vote.kind !== REBALANCE ? [{ id: "dissent", message: apart }] : []),
    ...(vote.result === "tie" ? [{ id: "tie", message: "The vote was too close to call." }] : []),
  ];
}

function fileIntent(sized: DeskEvent, terms: Terms, { board }: Context): Draft {
  const view = required(board.read(Viewed, sized)[0], "view").payload;
  const vote = required(board.read(Resolved, sized)[0], "vote").payload;
  const confidence = required(board.read(Proposed, sized)[0]?.confidence, "proposal");
  const consensus = { spread: view.spread, dissent: view.dissent, margin: vote.margin };
  const key = `decision ${sized.decision}`;
  return Intent.draft(
    { kind: ORDER_INTENT, key, revision: 0, action: terms, concerns: concernsOver(view, vote), consensus },
    { confidence },
  );
}

export function portfolioAgent(ports: PortfolioPorts): Agent {
  return {
    ...PORTFOLIO_AGENT,
    role: "Proposes buys, exits and trims within the limits, and files the agreed ones as intents",
    clearance: "confidential",
    publishes: [Planned, Proposed, Intent, DecisionClosed],
    subscriptions: [
      on(Viewed, (view, context) => planFor(view, context, ports)),
      on(Resolved, ({ payload: { result } }) =>
        result === "outvoted" || result === "no-quorum" ? DecisionClosed.draft({ result }) : undefined,
      ),
      on(Sized, (sized, context) => {
        const { basis, ...terms } = sized.payload;
        if (terms.side === "sell") {
          const reason = objectionAtAnySize(terms, ports.objection, context);
          return reason ? DecisionClosed.draft({ result: "no-room", reason }) : fileIntent(sized, terms, context);
        }
        const most = Number(terms.quantity);
        const withQuantity = (quantity: number): Terms => ({ ...terms, quantity: decimal(quantity).toString() });
        const least = Math.min(most, smallestBuy(terms.limitPrice, basis.nav, basis.rules).toNumber());
        const allowed = largestAllowed(
          least,
          most,
          (quantity) => ports.objection(withQuantity(quantity), context),
          basis.rules?.lot,
        );
        if (typeof allowed === "string") return DecisionClosed.draft({ result: "no-room", reason: allowed });
        return fileIntent(sized, withQuantity(allowed), context);
      }),
      on(SentBack, refile, { where: ({ payload }) => payload.to === PORTFOLIO_AGENT.id }),
    ],
  };
}

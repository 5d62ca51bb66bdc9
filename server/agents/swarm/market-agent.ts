import { priced, sharesFor } from "@/server/agents/filing";
import { type Objection, objectionAtAnySize, SentBack } from "@/server/agents/limits";
import { halfOf, tooSmallToHalve } from "@/server/agents/refile";
import { Polled, Proposed } from "@/server/consensus/events";
import type { DeskEvent, Draft, PayloadOf } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import type { Amount } from "@/server/trading/money";
import { type Side, sideSchema } from "@/server/trading/orders/terms";
import { positionIn } from "@/server/trading/portfolio/book";
import { DecisionClosed } from "@/server/transactions/decisions";
import type { DecisionResult } from "@/server/transactions/results";
import { type Agent, type Context, on } from "@/server/workspace/agent";
import { Injected, SignalAssessed, SignalRaised } from "./events";
import { EXECUTION_AGENT } from "./execution-agent";
import { signalBehind } from "./signal-vote";

export const MARKET_AGENT = { id: "swarm-market", space: "portfolio" } as const;

const BUY_SHARE = 0.04;

const close = (result: DecisionResult, reason: string): Draft => DecisionClosed.draft({ result, reason });

function usualSize(symbol: string, side: Side, state: StateReader): Amount {
  return side === "buy" ? sharesFor(BUY_SHARE, symbol, state) : (positionIn(state, symbol)?.quantity ?? "0");
}

function noSize(side: Side): Draft {
  return side === "buy"
    ? close("no-room", "One share costs more than a usual order")
    : close("no-signal", "There is nothing to sell");
}

function fromVote(
  { subject, payload: poll }: DeskEvent<PayloadOf<typeof Polled>>,
  objection: Objection,
  context: Context,
): Draft {
  const { winner, confidence, ballots, failures } = poll;
  const failed = Object.keys(failures);
  if (poll.result === "NO_VOTERS" && failed.length > 0) return close("agent-failed", `${failed.join(", ")} failed`);
  if (winner === null) return close("no-quorum", "The traders did not agree");
  if (winner === "hold") return close("no-signal", "The traders voted to hold");
  const [symbol, side] = [required(subject, "subject"), sideSchema.parse(winner)];
  const quantity = usualSize(symbol, side, context.state);
  if (quantity === "0") return noSize(side);
  const order = priced({ symbol, side, quantity }, context.state);
  // The size itself is for the gate to judge.
  const barred = objectionAtAnySize(order, objection, context);
  if (barred) return close("no-room", barred);
  const backers = ballots.filter(({ option, late }) => option === side && !late).map(({ voter }) => voter);
  return SignalRaised.draft({ order, confidence, reason: `${backers.join(" and ")} voted to ${side}`, revision: 0 });
}

export function marketAgent(objection: Objection): Agent {
  return {
    ...MARKET_AGENT,
    role: "Turns the traders' reading of the feed into Buy and Sell signals, and puts each to the vote",
    clearance: "confidential",
    publishes: [Injected, SignalRaised, Proposed, DecisionClosed],
    subscriptions: [
      on(Polled, (polled, context) => fromVote(polled, objection, context)),
      on(Injected, ({ subject, payload: { side, confidence, reason, quantity: given } }, { state }) => {
        const symbol = required(subject, "subject");
        const quantity = given ?? usualSize(symbol, side, state);
        if (quantity === "0") return noSize(side);
        return SignalRaised.draft({
          order: priced({ symbol, side, quantity }, state),
          confidence,
          reason,
          revision: 0,
        });
      }),
      on(SignalAssessed, (assessed, context) => {
        const { vetoed, violations } = assessed.payload;
        if (vetoed) return close("no-room", `Vetoed: ${violations.map(({ message }) => message).join(" ")}`);
        const { order, confidence, reason } = signalBehind(assessed, context);
        return Proposed.draft(
          { kind: order.side === "buy" ? "buy" : "exit", expertise: "signal", reason },
          { confidence },
        );
      }),
      on(
        SentBack,
        (sentBack, context) => {
          const { order, confidence, revision } = signalBehind(sentBack, context);
          const quantity = halfOf(order, context.state);
          if (!quantity) return tooSmallToHalve();
          const reason = `Halved after the gate sent it back: ${sentBack.payload.reason}`;
          return SignalRaised.draft({
            order: priced({ ...order, quantity }, context.state),
            confidence,
            reason,
            revision: revision + 1,
          });
        },
        { where: ({ payload }) => payload.to === EXECUTION_AGENT.id },
      ),
    ],
  };
}

import { Graded, Released, Triaged } from "@/server/agents/arena/events";
import { blend } from "@/server/agents/arena/triage";
import { campOf, type Vote } from "@/server/agents/arena/votes";
import { ballotOf, type Opinion } from "@/server/agents/opinions";
import { SignalAssessed, SignalRaised } from "@/server/agents/swarm/events";
import { veto } from "@/server/agents/swarm/risk-agent";
import { Polled } from "@/server/consensus/events";
import { tallyPoll } from "@/server/consensus/tally";
import { required } from "@/server/platform/errors";
import { Decimal } from "@/server/trading/money";
import { sideSchema, termsSchema } from "@/server/trading/orders/terms";
import { Intent } from "@/server/transactions/outcomes";
import { StepEnded } from "@/server/transactions/patterns/events";
import { type Before, type Recheck, recheck } from "./recheck";

/** What a voter's own step said of an instrument. A strategy votes on several, and a swarm's trader on one. */
function castBy(voter: string, symbol: string | null, earlier: Before["earlier"]): Vote & { tookMs?: number } {
  const { output, tookMs } = required(
    earlier(StepEnded).findLast(({ source }) => source === voter),
    `vote of ${voter}`,
  ).payload;
  const vote = Array.isArray(output) ? (output as Vote[]).find((cast) => cast.symbol === symbol) : (output as Opinion);
  return { ...(required(vote, `vote of ${voter}`) as Vote), tookMs };
}

export const POLL_RECHECKS: Recheck[] = [
  recheck(Triaged, "Routing", ({ payload: { routes } }) => ({
    recorded: routes,
    recomputed: routes.map((route) => ({ ...route, ...blend(route.signals) })),
  })),
  recheck(Polled, "Count", ({ subject, payload: { rule, failures: _, ...recorded } }, { earlier }) => {
    const ballots = recorded.ballots.map(({ voter, authority }) => {
      const cast = castBy(voter, subject, earlier);
      return ballotOf(voter, cast, authority, cast.tookMs);
    });
    return { recorded, recomputed: tallyPoll(ballots, rule) };
  }),
  recheck(Graded, "Size", ({ subject, payload: { deadlocked, sides } }, { earlier }) => {
    const poll = required(
      earlier(Polled).findLast((polled) => polled.subject === subject),
      "vote",
    ).payload;
    const { routes } = required(earlier(Triaged).at(-1), "triage").payload;
    const scores = Object.fromEntries(routes.map(({ strategy, score }) => [strategy, score]));
    const votes = poll.ballots.map(({ voter }) => ({ ...castBy(voter, subject, earlier), voter }));
    return {
      recorded: { deadlocked, sides },
      recomputed: {
        deadlocked: poll.result === "DEADLOCKED",
        sides: sides.map((backed) => {
          const camp = campOf(
            sideSchema.parse(poll.leaders.find((side) => side === backed.side)),
            votes,
            scores,
            backed.lot,
          );
          // The limits may cut an order down, and never add to it.
          return { ...backed, ...camp, quantity: Decimal.min(backed.quantity, camp.voted).toString() };
        }),
      },
    };
  }),
  recheck(SignalAssessed, "Veto", ({ payload: { standing, vetoed, violations } }) => {
    const vetoes = veto(standing);
    return {
      recorded: { vetoes: violations.filter(({ rule }) => rule !== "policy"), vetoed },
      recomputed: { vetoes, vetoed: vetoes.length > 0 },
    };
  }),
  recheck(Intent, "Intent", ({ payload }, { parents, earlier }) => {
    const order = (parents(Released)[0] ?? earlier(SignalRaised).at(-1))?.payload.order;
    if (!order) return undefined;
    const { symbol, side, quantity } = termsSchema.parse(payload.action);
    return {
      recorded: { symbol, side, quantity },
      recomputed: { symbol: order.symbol, side: order.side, quantity: order.quantity },
    };
  }),
];

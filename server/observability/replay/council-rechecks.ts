import { Analysed, Planned, Recalled, Researched, Scored, Sized, Viewed } from "@/server/agents/council/events";
import { concernsOver } from "@/server/agents/council/portfolio-agent";
import { raise } from "@/server/agents/council/raise";
import { signalsOf } from "@/server/agents/council/research-synthesizer";
import { voteOf } from "@/server/agents/council/scorers/scorers";
import { disagreement, isScorer, STANCES } from "@/server/agents/council/scorers/stances";
import { STANDARD } from "@/server/agents/council/scorers/variants";
import { sizeOrder } from "@/server/agents/council/sizer";
import { ModelConsulted } from "@/server/agents/models/account";
import { VotedAhead } from "@/server/agents/outside/events";
import { Proposed, Resolved, Voted } from "@/server/consensus/events";
import { tally } from "@/server/consensus/tally";
import type { DeskEvent, PayloadOf } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import { BarClosed } from "@/server/trading/market/events";
import { Decimal } from "@/server/trading/money";
import { termsSchema } from "@/server/trading/orders/terms";
import { Intent } from "@/server/transactions/outcomes";
import { type Recheck, recheck } from "./recheck";

export function stanceIn(score: DeskEvent<PayloadOf<typeof Scored>> | undefined): number | null {
  return score && "stance" in score.payload ? score.payload.stance : null;
}

const VIEWS: Recheck[] = [
  recheck(Researched, "Signals", ({ payload }, { parents }) => ({
    recorded: payload.signals,
    recomputed: signalsOf(parents(Analysed)),
  })),
  recheck(Scored, "Stances", (score, { parents }) => {
    if (!isScorer(score.source) || parents(ModelConsulted).length > 0) return undefined;
    const { signals } = required(parents(Researched)[0], "research").payload;
    const similar = required(parents(Recalled)[0], "recall").payload;
    const variant = ("variant" in score.payload && score.payload.variant) || STANDARD;
    const stance = STANCES[score.source]({ signals, similar }, variant);
    return { recorded: { stance: stanceIn(score) }, recomputed: { stance } };
  }),
  recheck(Viewed, "Dissent", ({ payload: { forecast: _, dissentAbove, ...recorded } }, { parents }) => {
    const stanceOf = (id: string): number | null => stanceIn(parents(Scored).findLast(({ source }) => source === id));
    const [bull, bear] = [required(stanceOf("bull"), "bull's stance"), required(stanceOf("bear"), "bear's stance")];
    const anchor = stanceOf("anchor");
    return { recorded, recomputed: { bull, bear, anchor, ...disagreement(bull, bear, anchor, dissentAbove) } };
  }),
  recheck(Proposed, "Proposal", ({ payload: { kind, reason }, confidence }, { parents, earlier }) => {
    const { move, recalled = {} } = parents(Planned)[0]?.payload ?? {};
    if (move !== "buy" && move !== "exit") return undefined;
    const raised = raise(move, required(earlier(Viewed).at(-1), "view").payload, recalled);
    return { recorded: { kind, reason, confidence }, recomputed: { kind: raised ? move : "hold", ...raised } };
  }),
];

const VOTE: Recheck[] = [
  recheck(Voted, "Votes", ({ payload: { choice }, confidence }, { parents }) => {
    const [score] = parents(Scored);
    if (!score) return undefined;
    const stance = stanceIn(score);
    const { kind } = required(parents(Proposed)[0], "proposal").payload;
    return {
      recorded: { choice, confidence },
      recomputed: stance === null ? { choice: "abstain", confidence: null } : voteOf(stance, kind),
    };
  }),
  recheck(Resolved, "Consensus", ({ payload: { kind, proposer, rule, ...recorded } }, { parents, earlier }) => {
    const proposal = required(earlier(Proposed).at(-1), "proposal");
    const ballots = [...parents(Voted), ...parents(VotedAhead)].map(
      ({ source: voter, confidence, payload: { choice } }) => {
        // Authority and trust are standing state, which the tally records by value.
        const { authority = 0, trust = 0 } = recorded.ballots.find((ballot) => ballot.voter === voter) ?? {};
        return { voter, choice, confidence: confidence ?? 0, authority, trust };
      },
    );
    const { ballots: weighed, ...sums } = tally(ballots, rule, proposal.source);
    return {
      recorded: { kind, proposer, ...recorded },
      recomputed: { kind: proposal.payload.kind, proposer: proposal.source, ballots: weighed, ...sums },
    };
  }),
];

const SIZE: Recheck[] = [
  recheck(Sized, "Size", ({ payload, subject, time }, { parents, earlier }) => {
    const { result } = required(parents(Resolved)[0], "vote").payload;
    const { move, recalled } = required(earlier(Planned).at(-1), "plan").payload;
    const { basis } = payload;
    // A live desk sizes at the latest quote, not at the bar.
    const close = basis.rules ? undefined : earlier(BarClosed).find((bar) => bar.time === time)?.payload.close;
    return {
      recorded: { isAgreed: true, ...payload },
      recomputed: {
        isAgreed: result === "endorsed" || result === "tie",
        basis: { ...basis, move, appetite: recalled?.appetite?.value ?? 1, lastPrice: close ?? basis.lastPrice },
        symbol: subject,
        ...sizeOrder(basis),
      },
    };
  }),
  recheck(Intent, "Intent", ({ payload: { action, concerns, consensus }, confidence }, { parents, earlier }) => {
    const [sized] = parents(Sized);
    if (!sized) return undefined;
    const { basis: _, ...terms } = sized.payload;
    const view = required(earlier(Viewed).at(-1), "view").payload;
    const vote = required(earlier(Resolved).at(-1), "vote").payload;
    // The agent may cut a buy down to what the limits allow, and never adds to it.
    const filed = terms.side === "buy" ? termsSchema.parse(action).quantity : terms.quantity;
    return {
      recorded: { action, concerns, consensus, confidence },
      recomputed: {
        action: { ...terms, quantity: Decimal.min(filed, terms.quantity).toString() },
        concerns: concernsOver(view, vote),
        consensus: { spread: view.spread, dissent: view.dissent, margin: vote.margin },
        confidence: earlier(Proposed).at(-1)?.confidence,
      },
    };
  }),
];

export const COUNCIL_RECHECKS: Recheck[] = [...VIEWS, ...VOTE, ...SIZE];

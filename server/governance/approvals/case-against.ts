import { Analysed, Recalled, Scored } from "@/server/agents/council/events";
import { Challenged } from "@/server/consensus/doubts";
import { Resolved, Voted } from "@/server/consensus/events";
import type { Tally } from "@/server/consensus/tally";
import { Stressed } from "@/server/governance/risk/risk-agent";
import type { DeskEvent } from "@/server/mesh/event";
import type { Side } from "@/server/trading/orders/terms";

export type Vote = Tally["ballots"][number] & { reason: string; stance: number | null };

/** One thing in a decision's record that speaks against its trade. */
export type Argument =
  | { kind: "challenge"; votes: Vote[]; share: number }
  | { kind: "doubt"; voters: string[] }
  | { kind: "analyst"; analyst: string; score: number; confidence: number; evidence: Record<string, number> }
  | { kind: "precedent"; count: number; rose: number; meanReturn: number }
  | { kind: "stress"; date: string; change: number; loss: string };

/** The ballots of the last vote, heaviest first. `history` is the decision up to the request. */
export function votesIn(history: readonly DeskEvent[]): Vote[] {
  const ballots = history.findLast(Resolved.is)?.payload.ballots ?? [];
  return ballots
    .map((ballot) => {
      const own = history.filter(({ source }) => source === ballot.voter);
      const score = own.findLast(Scored.is)?.payload;
      const stance = score && "stance" in score ? score.stance : null;
      return { ...ballot, stance, reason: own.findLast(Voted.is)?.payload.reason ?? "" };
    })
    .sort((a, b) => b.weight - a.weight);
}

function challenge(history: readonly DeskEvent[]): Argument[] {
  const votes = votesIn(history).filter(({ choice }) => choice === "challenge");
  const margin = history.findLast(Resolved.is)?.payload.margin ?? 1;
  return votes.length > 0 ? [{ kind: "challenge", votes, share: (1 - margin) / 2 }] : [];
}

function mostOpposedAnalyst(history: readonly DeskEvent[], direction: number): Argument[] {
  return history
    .filter(Analysed.is)
    .flatMap(({ source: analyst, confidence, payload }) =>
      "score" in payload && payload.score * direction < 0
        ? [{ kind: "analyst" as const, analyst, confidence: confidence ?? 0, ...payload }]
        : [],
    )
    .sort((a, b) => Math.abs(b.score) * b.confidence - Math.abs(a.score) * a.confidence)
    .slice(0, 1);
}

/** Even a record in the trade's favour says how often it went the other way. */
function precedent(history: readonly DeskEvent[]): Argument[] {
  const { count = 0, rose = 0, meanReturn = 0 } = history.findLast(Recalled.is)?.payload ?? {};
  return count > 0 ? [{ kind: "precedent", count, rose, meanReturn }] : [];
}

/** Drawn only from what the desk recorded, strongest first: a vote against, an analyst, history, and the worst day. */
export function caseAgainst(history: readonly DeskEvent[], side: Side): Argument[] {
  const doubted = history.findLast(Challenged.is);
  const stressed = history.findLast(Stressed.is);
  return [
    ...challenge(history),
    ...(doubted ? [{ kind: "doubt" as const, voters: Object.keys(doubted.payload.voters) }] : []),
    ...mostOpposedAnalyst(history, side === "buy" ? 1 : -1),
    ...precedent(history),
    ...(stressed ? [{ kind: "stress" as const, ...stressed.payload }] : []),
  ];
}

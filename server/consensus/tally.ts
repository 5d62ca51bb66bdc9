import { round } from "@/server/platform/numbers";

export const CHOICES = ["endorse", "challenge", "abstain"] as const;
export const RESULTS = ["endorsed", "outvoted", "tie", "no-quorum"] as const;

export type Choice = (typeof CHOICES)[number];

export interface Ballot {
  voter: string;
  choice: Choice;
  /** The voter's authority in the proposal's domain. With none, the voter is not qualified. */
  authority: number;
  confidence: number;
  trust: number;
}

const WEIGHTINGS = {
  weighted: ({ authority, confidence, trust }: Ballot): number => authority * confidence * trust,
  "head-count": (): number => 1,
};

export type Weighting = keyof typeof WEIGHTINGS;

export interface VotingRule {
  /** How many must take a side. An abstention is recorded, but it is not a yes, so it makes no quorum. */
  quorum: number;
  /** Voters without whom there is no quorum. */
  required: string[];
  weighting: Weighting;
  /** A margin this small is a tie. */
  tieBand: number;
}

export interface Tally {
  result: (typeof RESULTS)[number];
  endorsed: number;
  challenged: number;
  /** (E - C) / (E + C), from -1 to 1. */
  margin: number;
  ballots: (Ballot & { weight: number })[];
}

/** Proposers do not vote, nobody votes twice, and only the qualified count. */
function admissible(ballots: readonly Ballot[], proposer: string): Ballot[] {
  return ballots.filter(
    ({ voter, authority }, index) =>
      voter !== proposer && authority > 0 && ballots.findIndex((other) => other.voter === voter) === index,
  );
}

export function tally(cast: readonly Ballot[], rule: VotingRule, proposer: string): Tally {
  const ballots = admissible(cast, proposer).map((ballot) => ({
    ...ballot,
    weight: ballot.choice === "abstain" ? 0 : round(WEIGHTINGS[rule.weighting](ballot), 6),
  }));
  const weightOf = (choice: Choice): number =>
    round(
      ballots.reduce((sum, ballot) => sum + (ballot.choice === choice ? ballot.weight : 0), 0),
      6,
    );
  const endorsed = weightOf("endorse");
  const challenged = weightOf("challenge");
  const margin = endorsed + challenged === 0 ? 0 : round((endorsed - challenged) / (endorsed + challenged), 6);

  const sided = ballots.filter(({ choice }) => choice !== "abstain").map(({ voter }) => voter);
  const quorate = sided.length >= rule.quorum && rule.required.every((voter) => sided.includes(voter));
  const decided = margin > 0 ? "endorsed" : "outvoted";
  const result = !quorate ? "no-quorum" : Math.abs(margin) <= rule.tieBand ? "tie" : decided;
  return { result, endorsed, challenged, margin, ballots };
}

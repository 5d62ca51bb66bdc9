import { mean } from "simple-statistics";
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
  weighted: ({ authority, confidence, trust }: Omit<Ballot, "choice">): number => authority * confidence * trust,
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
function admissible<Cast extends Omit<Ballot, "choice">>(ballots: readonly Cast[], proposer?: string): Cast[] {
  return ballots.filter(
    ({ voter, authority }, index) =>
      voter !== proposer && authority > 0 && ballots.findIndex((other) => other.voter === voter) === index,
  );
}

function totalWeight(ballots: readonly { weight: number }[]): number {
  return round(
    ballots.reduce((sum, { weight }) => sum + weight, 0),
    6,
  );
}

export function tally(cast: readonly Ballot[], rule: VotingRule, proposer: string): Tally {
  const ballots = admissible(cast, proposer).map((ballot) => ({
    ...ballot,
    weight: ballot.choice === "abstain" ? 0 : round(WEIGHTINGS[rule.weighting](ballot), 6),
  }));
  const weightOf = (choice: Choice): number => totalWeight(ballots.filter((ballot) => ballot.choice === choice));
  const endorsed = weightOf("endorse");
  const challenged = weightOf("challenge");
  const margin = endorsed + challenged === 0 ? 0 : round((endorsed - challenged) / (endorsed + challenged), 6);

  const sided = ballots.filter(({ choice }) => choice !== "abstain").map(({ voter }) => voter);
  const quorate = sided.length >= rule.quorum && rule.required.every((voter) => sided.includes(voter));
  const decided = margin > 0 ? "endorsed" : "outvoted";
  const result = !quorate ? "no-quorum" : Math.abs(margin) <= rule.tieBand ? "tie" : decided;
  return { result, endorsed, challenged, margin, ballots };
}

export const POLL_METHODS = ["head-count", "weighted-majority", "unanimous"] as const;
export const POLL_RESULTS = ["CONSENSUS", "DEADLOCKED", "NO_VOTERS"] as const;

/** For a vote among several options, where there is no proposal to endorse. */
export interface PollRule {
  method: (typeof POLL_METHODS)[number];
  /** The votes that a winner needs. */
  least: number;
  /** A ballot that took longer is recorded, and not counted. */
  deadlineMs: number;
}

export interface PollBallot extends Omit<Ballot, "choice"> {
  option: string;
  tookMs: number;
}

interface Poll<Cast> {
  result: (typeof POLL_RESULTS)[number];
  winner: string | null;
  /** The winners' total weight and mean confidence. Both are 0 without a winner. */
  weight: number;
  confidence: number;
  /** The options with the most weight. */
  leaders: string[];
  ballots: (Cast & { weight: number; late: boolean })[];
}

export function tallyPoll<Cast extends PollBallot>(cast: readonly Cast[], rule: PollRule): Poll<Cast> {
  const weigh = WEIGHTINGS[rule.method === "weighted-majority" ? "weighted" : "head-count"];
  const ballots = admissible(cast).map((ballot) => {
    const late = ballot.tookMs > rule.deadlineMs;
    return { ...ballot, late, weight: late ? 0 : round(weigh(ballot), 6) };
  });
  const counted = ballots.filter(({ late }) => !late);
  const camps = [...new Set(counted.map(({ option }) => option))].sort().map((option) => {
    const votes = counted.filter((ballot) => ballot.option === option);
    return { option, votes, weight: totalWeight(votes) };
  });
  const most = Math.max(...camps.map(({ weight }) => weight));
  const leading = camps.filter(({ weight }) => weight === most);
  const undecided = { winner: null, weight: 0, confidence: 0, leaders: leading.map(({ option }) => option), ballots };
  const [first] = leading;
  if (!first) return { ...undecided, result: "NO_VOTERS" };

  const carries = {
    "head-count": leading.length === 1,
    "weighted-majority": first.weight > totalWeight(counted) / 2,
    unanimous: camps.length === 1,
  }[rule.method];
  if (!carries || first.votes.length < rule.least) return { ...undecided, result: "DEADLOCKED" };
  const confidence = round(mean(first.votes.map((vote) => vote.confidence)), 6);
  return { ...undecided, result: "CONSENSUS", winner: first.option, weight: first.weight, confidence };
}

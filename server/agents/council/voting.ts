import type { VotingRule } from "@/server/consensus/tally";

const TIE_BAND = 0.1;

/** By the kind of proposal, unless a policy's settings say otherwise. Getting in takes everyone; getting out takes less. */
export const VOTING_RULES: Readonly<Record<string, VotingRule>> = {
  buy: { quorum: 3, required: ["bull", "bear", "anchor"], weighting: "weighted", tieBand: TIE_BAND },
  exit: { quorum: 2, required: [], weighting: "weighted", tieBand: TIE_BAND },
  rebalance: { quorum: 2, required: ["sizer", "risk"], weighting: "head-count", tieBand: TIE_BAND },
};

/** Each voter's authority, by field of expertise. */
export const AUTHORITY: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  outlook: { bull: 0.8, bear: 0.8, anchor: 0.6 },
  sizing: { sizer: 0.9, risk: 0.9 },
};

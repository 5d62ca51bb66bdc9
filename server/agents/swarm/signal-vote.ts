import { Voted } from "@/server/consensus/events";
import type { VotingRule } from "@/server/consensus/tally";
import type { DeskEvent, Draft } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import type { Context } from "@/server/workspace/agent";
import { type Signal, SignalRaised } from "./events";

/** Two ballots and a simple majority. A tie does not pass. */
export const SIGNAL_RULE: VotingRule = { quorum: 2, required: [], weighting: "head-count", tieBand: 0 };

/** The signal that an event's decision is about, as last revised. */
export function signalBehind(event: DeskEvent, { board }: Context): Signal {
  return required(board.read(SignalRaised, event)[0], "signal").payload;
}

export function voteOn(objection: string | undefined, otherwise: string): Draft {
  return Voted.draft(
    { choice: objection ? "challenge" : "endorse", reason: objection ?? otherwise },
    { confidence: 1 },
  );
}

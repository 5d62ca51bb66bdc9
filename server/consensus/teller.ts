import type { DeskEvent, EventRef, PayloadOf } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { type Agent, onAll } from "@/server/workspace/agent";
import { Proposed, Resolved, Voted } from "./events";
import { type Ballot, tally, type VotingRule } from "./tally";

export interface Electorate {
  ruleFor(kind: string, state: StateReader): VotingRule | undefined;
  authority(voter: string, expertise: string, state: StateReader): number;
  trust(voter: string, state: StateReader): number;
  /** Votes that were cast before the proposal, each with its event. */
  castAhead?(proposal: DeskEvent<PayloadOf<typeof Proposed>>, state: StateReader): { ref: EventRef; ballot: Ballot }[];
}

export function teller(electorate: Electorate): Agent {
  return {
    id: "consensus",
    role: "Weighs the votes on a proposal by authority, confidence and trust",
    space: "intelligence",
    clearance: "restricted",
    publishes: [Resolved],
    subscriptions: [
      onAll(Voted, (votes, { board, state }) => {
        const proposal = required(
          board.read(Proposed, votes[0]).find(({ seq }) => votes[0].causedBy.includes(seq)),
          "proposal for these votes",
        );
        const { kind, expertise } = proposal.payload;
        const rule = required(electorate.ruleFor(kind, state), `voting rule for ${kind}`);
        const ballots = votes.map(({ source, confidence, payload }) => ({
          voter: source,
          choice: payload.choice,
          authority: electorate.authority(source, expertise, state),
          confidence: confidence ?? 0,
          trust: electorate.trust(source, state),
        }));
        const ahead = electorate.castAhead?.(proposal, state) ?? [];
        const counted = tally([...ballots, ...ahead.map(({ ballot }) => ballot)], rule, proposal.source);
        const causedBy = [...votes, ...ahead.map(({ ref }) => ref)];
        return Resolved.draft({ kind, proposer: proposal.source, rule, ...counted }, { causedBy });
      }),
    ],
  };
}

import { outsiders, voteKey } from "@/server/agents/outside/outsiders";
import type { Electorate } from "@/server/consensus/teller";
import { controlOver } from "@/server/governance/controls/controls";
import { levelOf, SHADOW } from "@/server/governance/trust/autonomy";
import { trustOf } from "@/server/governance/trust/trust";

/** That of a generalist, beside the scorers' 0.6 to 0.8. */
const OUTSIDE_AUTHORITY = 0.3;

/** In shadow or halted, a voter has no authority, so its vote is on record and makes neither weight nor quorum. */
export const ballotsCastAhead: NonNullable<Electorate["castAhead"]> = (
  { subject: symbol, payload: { kind, expertise } },
  state,
) =>
  Object.entries(state.read(outsiders))
    .flatMap(([voter, { votes, olderVotes, observeOnly }]) => {
      const vote = votes[voteKey(kind, symbol)] ?? olderVotes[voteKey(kind, symbol)];
      if (!vote || symbol === null || expertise !== "outlook") return [];
      const isHeld = controlOver({ agent: voter, symbol, side: kind === "buy" ? "buy" : "sell" }, state);
      const authority = isHeld || observeOnly || levelOf(voter, state) === SHADOW ? 0 : OUTSIDE_AUTHORITY;
      const { ref, choice, confidence } = vote;
      return { ref, ballot: { voter, choice, confidence, authority, trust: trustOf(voter, state) } };
    })
    .sort((a, b) => a.ref.seq - b.ref.seq);

import type { Choice } from "@/server/consensus/tally";
import { type EventRef, refOf } from "@/server/mesh/event";
import { defineProjection } from "@/server/mesh/projection";
import { MarketOpened } from "@/server/trading/market/events";
import { AgentRegistered, AgentRevoked, VotedAhead } from "./events";
import type { AgentTerms } from "./terms";

/** By the kind of proposal and the instrument. */
type Votes = Record<string, { ref: EventRef; choice: Choice; confidence: number }>;

export interface Outsider extends Pick<AgentTerms, "space" | "clearance" | "budget" | "observeOnly"> {
  revoked: boolean;
  /** Cast since the last open, and in the trading day before. Older ones have lapsed. */
  votes: Votes;
  olderVotes: Votes;
}

export function voteKey(proposal: string, symbol: string | null): string {
  return `${proposal} ${symbol}`;
}

export const outsiders = defineProjection<Record<string, Outsider>>(
  "outsiders",
  () => ({}),
  (on) => [
    on(AgentRegistered, (all, { payload: { agent, space, clearance, budget, observeOnly } }) => {
      all[agent] = { space, clearance, budget, observeOnly, revoked: false, votes: {}, olderVotes: {} };
    }),
    on(AgentRevoked, (all, { payload }) => {
      Object.assign(all[payload.agent] ?? {}, { revoked: true, votes: {}, olderVotes: {} });
    }),
    on(VotedAhead, (all, event) => {
      const { source, subject, confidence, payload } = event;
      const vote = { ref: refOf(event), choice: payload.choice, confidence: confidence ?? 0 };
      Object.assign(all[source]?.votes ?? {}, { [voteKey(payload.proposal, subject)]: vote });
    }),
    on(MarketOpened, (all) => {
      for (const outsider of Object.values(all)) Object.assign(outsider, { olderVotes: outsider.votes, votes: {} });
    }),
  ],
);

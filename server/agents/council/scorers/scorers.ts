import { Recalled, Researched, Scored } from "@/server/agents/council/events";
import { Proposed, Voted } from "@/server/consensus/events";
import type { Choice } from "@/server/consensus/tally";
import type { Draft, PayloadOf } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { type Agent, on } from "@/server/workspace/agent";
import { forecastFrom } from "./calibration";
import { type ScorerId, STANCES } from "./stances";
import { variantOf } from "./variant-book";
import { STANDARD } from "./variants";

/** A scorer backs a buy when its stance is above one half, and an exit when it is below. */
export function voteOf(stance: number, move: string): { choice: Choice; confidence: number } {
  const backing = move === "buy" ? stance : 1 - stance;
  return { choice: backing > 0.5 ? "endorse" : "challenge", confidence: round(Math.max(stance, 1 - stance)) };
}

function ballot(score: PayloadOf<typeof Scored>, move: string): Draft {
  if ("abstained" in score) return Voted.draft({ choice: "abstain", reason: score.abstained });
  const { choice, confidence } = voteOf(score.stance, move);
  return Voted.draft({ choice, reason: `Its stance is ${Math.round(score.stance * 100)}%` }, { confidence });
}

function scorer(id: ScorerId, role: string): Agent {
  return {
    id,
    role,
    space: "intelligence",
    // Too low for holdings and sizes, so that a view cannot be coloured by what the desk owns.
    clearance: "internal",
    publishes: [Scored, Voted],
    subscriptions: [
      on(Recalled, (recalled, { board, state }) => {
        const research = required(board.read(Researched, recalled)[0], "research for this decision");
        const variant = variantOf(id, state);
        const stance = STANCES[id](
          { signals: research.payload.signals, similar: recalled.payload },
          variant ?? STANDARD,
        );
        const score =
          stance === null
            ? { abstained: "Too few similar setups" }
            : { stance, forecast: forecastFrom(stance, id, state), ...(variant && { variant }) };
        return Scored.draft(score, { causedBy: [research, recalled] });
      }),
      on(
        Proposed,
        (proposal, { board }) => {
          const own = required(
            board.read(Scored, proposal).find(({ source }) => source === id),
            "score of its own",
          );
          return { ...ballot(own.payload, proposal.payload.kind), causedBy: [proposal, own] };
        },
        { where: ({ payload }) => payload.expertise === "outlook" },
      ),
    ],
  };
}

export const bull = scorer("bull", "Makes the case for, discounting bad signals");
export const bear = scorer("bear", "Makes the case against, discounting good signals");
export const anchor = scorer("anchor", "Goes by what followed similar setups, and ignores sentiment");

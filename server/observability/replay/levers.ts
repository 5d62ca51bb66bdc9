import { Scored, Sized, Viewed } from "@/server/agents/council/events";
import { Resolved } from "@/server/consensus/events";
import type { DeskEvent } from "@/server/mesh/event";
import { round } from "@/server/platform/numbers";
import { type Lever, withLever } from "./changes";
import { stanceIn } from "./council-rechecks";
import { type Changes, type Ending, rerun } from "./rerun";

interface Flip {
  lever: Lever;
  value: number;
  ending: Ending;
}

/** A point is 1% of a stance or of trust, or 1% of the price. The search goes by points, then by tenths of one. */
const MAX_POINTS = 100;
const PRICE_RANGE = 0.5;

export function leversOf(events: readonly DeskEvent[]): Lever[] {
  const view = events.find(Viewed.is);
  if (!view) return [];
  const stances = events.filter(Scored.is).flatMap((score): Lever[] => {
    const recorded = view.causedBy.includes(score.seq) ? stanceIn(score) : null;
    return recorded === null ? [] : [{ kind: "stance", of: score.source, recorded, min: 0, max: 1 }];
  });
  const vote = events.find(Resolved.is)?.payload;
  const trusts = (vote?.rule.weighting === "weighted" ? vote.ballots : [])
    .filter(({ choice }) => choice !== "abstain")
    .map(
      ({ voter, trust }): Lever => ({ kind: "trust", of: voter, recorded: trust, min: Math.min(0.1, trust), max: 1 }),
    );
  const prices = events.filter(Sized.is).map(({ payload: { symbol, basis } }): Lever => {
    const recorded = basis.lastPrice;
    return {
      kind: "price",
      of: symbol,
      recorded,
      min: recorded * (1 - PRICE_RANGE),
      max: recorded * (1 + PRICE_RANGE),
    };
  });
  return [...stances, ...trusts, ...prices.slice(0, 1)];
}

/** The change to one lever, fewest points from the record, after which the decision ends otherwise. */
export function smallestFlip(events: readonly DeskEvent[], recorded: Changes): Flip | null {
  const { ending: before } = rerun(events, recorded);
  const levers = leversOf(events);
  const flipAt = (points: number): Flip | undefined => {
    for (const lever of levers) {
      const step = (points / 100) * (lever.kind === "price" ? lever.recorded : 1);
      for (const exact of [lever.recorded - step, lever.recorded + step]) {
        // A step past the end is tried once more at the end itself.
        const value = round(Math.min(lever.max, Math.max(lever.min, exact)), lever.kind === "price" ? 4 : 3);
        if (Math.abs(value - exact) > step / points) continue;
        const { ending } = rerun(events, withLever(recorded, lever, value));
        if (ending !== before) return { lever, value, ending };
      }
    }
    return undefined;
  };
  for (let points = 1; points <= MAX_POINTS; points++) {
    const flip = flipAt(points);
    if (!flip) continue;
    for (let tenths = 1; tenths < 10; tenths++) {
      const finer = flipAt(points - 1 + tenths / 10);
      if (finer) return finer;
    }
    return flip;
  }
  return null;
}

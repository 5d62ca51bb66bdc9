import { Recalled, Researched } from "@/server/agents/council/events";
import { type Awaiting, awaitOutcome, forgetThrough, resolvedBy } from "@/server/agents/forecasts";
import type { PayloadOf } from "@/server/mesh/event";
import { defineProjection } from "@/server/mesh/projection";
import { round } from "@/server/platform/numbers";
import { HorizonReached } from "@/server/trading/market/events";
import { type Agent, on } from "@/server/workspace/agent";
import { NearestIndex } from "./nearest";

/** Sentiment is left out, since the anchor's job is to be deaf to the mood. */
const COMPARED = ["fundamental", "technical", "macro", "earnings"];
const NEIGHBOURS = 50;
const NAMED_NEIGHBOURS = 3;

/** Memory is bounded, so that neither a search nor a snapshot grows with the desk's age. */
const MAX_EPISODES = 50_000;
const FORGOTTEN_AT_ONCE = 10_000;

type Episode = [decision: number, change: number, setup: number[]];

/** A setup becomes an episode only once its outcome is known. */
export const episodicMemory = defineProjection<{ awaiting: Awaiting<[number, number[]]>; episodes: Episode[] }>(
  "episodic-memory",
  () => ({ awaiting: {}, episodes: [] }),
  (on) => [
    on(Recalled, ({ awaiting }, event) => awaitOutcome(awaiting, event, [event.decision ?? 0, event.payload.setup])),
    on(HorizonReached, (memory, { payload }) => {
      for (const { value, change } of resolvedBy(memory.awaiting, payload))
        memory.episodes.push([value[0], change, value[1]]);
      forgetThrough(memory.awaiting, payload.from);
      if (memory.episodes.length > MAX_EPISODES)
        memory.episodes = memory.episodes.slice(FORGOTTEN_AT_ONCE - MAX_EPISODES);
    }),
  ],
);

/** The episodes, laid out for searching. */
class Recollection {
  private readonly index = new NearestIndex(COMPARED.length, NEIGHBOURS);
  private readonly changes: number[] = [];

  constructor(readonly episodes: readonly Episode[]) {}

  similarTo(setup: number[]): PayloadOf<typeof Recalled> {
    for (const [, change, point] of this.episodes.slice(this.index.size)) {
      this.index.add(point);
      this.changes.push(change);
    }
    const similar = this.index.nearest(setup);
    let total = 0;
    let rose = 0;
    const nearest: number[] = [];
    for (const episode of similar) {
      const change = this.changes[episode] as number;
      total += change;
      if (change > 0) rose++;
      if (nearest.length < NAMED_NEIGHBOURS) nearest.push((this.episodes[episode] as Episode)[0]);
    }
    return { setup, count: similar.length, rose, meanReturn: round(total / Math.max(1, similar.length)), nearest };
  }
}

export function memoryRecall(): Agent {
  let recollection: Recollection | undefined;
  return {
    id: "recall",
    role: "Finds the most similar past setups whose outcome is known",
    space: "intelligence",
    clearance: "internal",
    publishes: [Recalled],
    subscriptions: [
      on(Researched, ({ payload }, { state }) => {
        const { episodes } = state.read(episodicMemory);
        if (recollection?.episodes !== episodes) recollection = new Recollection(episodes);
        return Recalled.draft(recollection.similarTo(COMPARED.map((analyst) => payload.signals[analyst] ?? 0)));
      }),
    ],
  };
}

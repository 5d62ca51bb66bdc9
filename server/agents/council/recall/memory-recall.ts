import { Recalled, Researched } from "@/server/agents/council/events";
import { type Awaiting, awaitOutcome, forgetThrough, resolvedBy } from "@/server/agents/forecasts";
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

export function memoryRecall(): Agent {
  const indexes = new WeakMap<Episode[], NearestIndex>();

  function mostSimilar(episodes: Episode[], setup: number[]): Episode[] {
    const index = indexes.get(episodes) ?? new NearestIndex();
    indexes.set(episodes, index);
    for (const [, , point] of episodes.slice(index.size)) index.add(point);
    return index.nearest(setup, NEIGHBOURS).map((neighbour) => episodes[neighbour.index] as Episode);
  }

  return {
    id: "recall",
    role: "Finds the most similar past setups whose outcome is known",
    space: "intelligence",
    clearance: "internal",
    publishes: [Recalled],
    subscriptions: [
      on(Researched, ({ payload }, { state }) => {
        const setup = COMPARED.map((analyst) => payload.signals[analyst] ?? 0);
        const similar = mostSimilar(state.read(episodicMemory).episodes, setup);
        const total = similar.reduce((sum, [, change]) => sum + change, 0);
        return Recalled.draft({
          setup,
          count: similar.length,
          rose: similar.filter(([, change]) => change > 0).length,
          meanReturn: round(total / Math.max(1, similar.length)),
          nearest: similar.slice(0, NAMED_NEIGHBOURS).map(([decision]) => decision),
        });
      }),
    ],
  };
}

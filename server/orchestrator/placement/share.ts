import type { Roster } from "./roster";

/**
 * How many of the replayed desks fall to this worker. Every worker works out the same split, and those that hold most
 * keep the remainder, so that few desks move.
 */
export function shareOf({ me, flags, posts }: Roster): number {
  const writers = posts.filter(({ isLive }) => !isLive).map(({ writer }) => writer);
  const rank = flags.present
    .map((name) => ({ name, load: writers.filter((writer) => writer === name).length }))
    .sort((a, b) => b.load - a.load || (a.name < b.name ? -1 : 1))
    .findIndex(({ name }) => name === me);
  const workers = flags.present.length;
  return Math.floor(writers.length / workers) + Number(rank < writers.length % workers);
}

import type { Roster } from "./roster";
import { shareOf } from "./share";

/** A desk that nobody has taken for this long is anyone's, since the worker that it falls to may be stuck. */
export const ORPHAN_AFTER_MS = 8_000;

interface Moves {
  take: string[];
  release: string[];
}

/** Says what one worker should try to take and let go. It is only advice: each desk's lock decides who writes it. */
export class Placer {
  private workers: readonly string[] = [];
  private freeSince = new Map<string, number>();

  /** `held` is oldest first. */
  next(roster: Roster, held: readonly string[], mayTake: (name: string) => boolean, now: number): Moves {
    const { me, flags, posts } = roster;
    // A service allows one stream and one rate limit for its keys, so all live desks run in one process.
    const mine = new Map(
      posts.filter(({ isLive }) => !isLive || flags.liveFeeds.includes(me)).map((post) => [post.name, post]),
    );
    const replayed = held.filter((name) => mine.get(name)?.isLive === false);
    const share = shareOf(roster);

    const free = [...mine.values()].filter(({ writer }) => writer === null);
    this.freeSince = new Map(free.map(({ name }) => [name, this.freeSince.get(name) ?? now]));
    let room = share - replayed.length;
    const take = free
      .filter(({ name }) => mayTake(name))
      .filter(({ name, isLive }) => isLive || room-- > 0 || now - Number(this.freeSince.get(name)) > ORPHAN_AFTER_MS)
      .map(({ name }) => name);

    // Only for a newcomer, or a desk that another worker cannot run would pass back and forth.
    const hasNewcomer = flags.present.some((name) => !this.workers.includes(name));
    this.workers = flags.present;
    return {
      take,
      release: [...held.filter((name) => !mine.has(name)), ...(hasNewcomer ? replayed.slice(share) : [])],
    };
  }
}

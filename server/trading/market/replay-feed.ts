import type { Market } from "./market";
import { replaySession, type Session } from "./replay";
import type { Day } from "./rows";

/** About what one commit of a backtest holds. */
const DAYS_AHEAD = 8;

/** A market's trading days as inputs. It makes the coming ones whenever the desk waits, as for its database. */
export class ReplayFeed {
  private readonly ready = new Map<Day, Session>();
  private reading: NodeJS.Immediate | undefined;

  constructor(
    private readonly market: Market,
    private readonly seed: number,
  ) {}

  session(day: Day): Session {
    const session = this.ready.get(day) ?? replaySession(this.market, day, this.seed);
    this.ready.delete(day);
    clearImmediate(this.reading);
    this.readAfter([...this.ready.keys()].at(-1) ?? day);
    return session;
  }

  /** A day at a time, so that an answer from the database waits for no more than that. */
  private readAfter(last: Day): void {
    const day = this.market.sessionAfter(last);
    if (!day || this.ready.size >= DAYS_AHEAD) return;
    this.reading = setImmediate(() => {
      this.ready.set(day, replaySession(this.market, day, this.seed));
      this.readAfter(day);
    });
  }
}

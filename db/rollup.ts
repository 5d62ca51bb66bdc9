import { and, eq, gt, lte, type SQL, type SQLWrapper } from "drizzle-orm";
import { log } from "@/server/platform/log";
import type { Database } from "./client";
import { rollups } from "./schema/rollups";

/** About two weeks of a council's events. */
const DEFAULT_STEP = 5_000;

/** A stretch of a log. */
export interface Stretch {
  after: number;
  through: number;
}

export function within(place: SQLWrapper, { after, through }: Stretch): SQL | undefined {
  return and(gt(place, after), lte(place, through));
}

export interface Rollup<State> {
  /** Give it another name when its state changes form. */
  name: string;
  /** Anything else that `add` depends on. When that changes, it starts over. */
  basis?: string | number;
  /** Plain JSON. */
  empty: State;
  /** Must not change the state that it is given. */
  add(state: State, stretch: Stretch): Promise<State>;
  /** The place up to which rows can no longer change, if they ever can. */
  settled?(): Promise<number>;
  /** It is stored again once the log has grown by this much. */
  step?: number;
}

/**
 * Adds up a log through `end`, reading only the rows after those that an earlier reader stored the sum of.
 * So the answer is always whole and current, and commits pay nothing for it.
 */
export async function rolledUp<State>(db: Database, end: number, rollup: Rollup<State>): Promise<State> {
  const { name, add, step = DEFAULT_STEP } = rollup;
  const basis = String(rollup.basis ?? "");
  const [stored] = await db
    .select()
    .from(rollups)
    .where(and(eq(rollups.name, name), eq(rollups.basis, basis), lte(rollups.through, end)));
  let [state, after] = stored ? [stored.state as State, stored.through] : [rollup.empty, 0];

  const through = end - after < step ? after : Math.min(end, (await rollup.settled?.()) ?? end);
  if (through - after >= step) {
    state = await add(state, { after, through });
    after = through;
    await db
      .insert(rollups)
      .values({ name, basis, through, state })
      .onConflictDoUpdate({ target: rollups.name, set: { basis, through, state } })
      // People must still be able to read when the disk is full.
      .catch((error: unknown) => log("warn", "A rollup was not stored", { name, error }));
  }
  return after < end ? add(state, { after, through: end }) : state;
}

import type { DeskEvent, PayloadOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { HorizonReached } from "@/server/trading/market/events";

/** An event with this tag states, as `forecast`, the chance that its subject closes higher in five trading days. */
export const FORECAST_TAG = "forecast";

/** Imagined outcomes, half of them up, that steady the base rate while real ones are few. */
const PRIOR_OUTCOMES = 200;

export const outcomeCounts = defineProjection(
  "outcome-counts",
  () => ({ up: 0, all: 0 }),
  (on) => [
    on(HorizonReached, (counts, { payload }) => {
      for (const change of Object.values(payload.returns)) {
        counts.all++;
        if (change > 0) counts.up++;
      }
    }),
  ],
);

export function baseRateOf({ up, all }: { up: number; all: number }): number {
  return (up + PRIOR_OUTCOMES / 2) / (all + PRIOR_OUTCOMES);
}

/** How often instruments have closed higher after five days, on outcomes known so far. */
export function baseRate(state: StateReader): number {
  return baseRateOf(state.read(outcomeCounts));
}

/** Whatever waits for an outcome, by when it was made and then by instrument. */
export type Awaiting<T> = Record<number, Record<string, T>>;

/** The first value stands, so that a dead letter sent again is not counted twice. */
export function awaitOutcome<T>(awaiting: Awaiting<T>, { time, subject }: DeskEvent, value: T): void {
  awaiting[time] ??= {};
  if (subject !== null) awaiting[time][subject] ??= value;
}

type Horizon = PayloadOf<typeof HorizonReached>;

/** A live desk forecasts during the day, and is judged from the close that follows. An instrument counts once a day. */
export function resolvedBy<T>(awaiting: Awaiting<T>, { from, returns }: Horizon): { value: T; change: number }[] {
  const due = Object.entries(awaiting).flatMap(([madeAt, values]) => (Number(madeAt) <= from ? [values] : []));
  return Object.entries<T>(Object.assign({}, ...due.reverse())).flatMap(([symbol, value]) => {
    const change = returns[symbol];
    return change === undefined ? [] : [{ value, change }];
  });
}

export function forgetThrough<T>(awaiting: Awaiting<T>, time: number): void {
  for (const madeAt of Object.keys(awaiting).map(Number)) if (madeAt <= time) delete awaiting[madeAt];
}

import type { DeskEvent, EventType } from "./event";

export interface Reducer<State> {
  /** An event type's name, or `*` for every event. */
  type: string;
  apply(state: State, event: DeskEvent): void;
}

/** Current state as a fold over events. The state is plain JSON, so that a snapshot of it is exact. */
export interface Projection<State> {
  name: string;
  initial(): State;
  reducers: readonly Reducer<State>[];
}

type ReducerBuilder<State> = <Payload>(
  type: EventType<Payload> | "*",
  apply: (state: State, event: DeskEvent<Payload>) => void,
) => Reducer<State>;

export function defineProjection<State>(
  name: string,
  initial: () => State,
  reducers: (on: ReducerBuilder<State>) => Reducer<State>[],
): Projection<State> {
  const on: ReducerBuilder<State> = (type, apply) => ({
    type: type === "*" ? type : type.name,
    apply: apply as Reducer<State>["apply"],
  });
  return { name, initial, reducers: reducers(on) };
}

export type Snapshot = Record<string, unknown>;

/** What agents get: they read state, and change it only by publishing. */
export interface StateReader {
  read<State>(projection: Projection<State>): Readonly<State>;
}

export class DeskState implements StateReader {
  readonly snapshot: Snapshot = {};
  private readonly reducers = new Map<string, ((event: DeskEvent) => void)[]>();

  constructor(projections: readonly Projection<unknown>[], saved: Snapshot = {}) {
    for (const { name, initial, reducers } of projections) {
      const state = saved[name] ?? initial();
      this.snapshot[name] = state;
      for (const { type, apply } of reducers) {
        this.reducers.getOrInsert(type, []).push((event) => apply(state, event));
      }
    }
  }

  read<State>(projection: Projection<State>): Readonly<State> {
    const state = this.snapshot[projection.name];
    if (state === undefined) throw new Error(`This desk keeps no ${projection.name} state`);
    return state as State;
  }

  /** The one way in, which is why nothing hypothetical can touch orders, trust or memory. */
  apply(event: DeskEvent): void {
    if (event.hypothetical) return;
    for (const reduce of this.reducers.get("*") ?? []) reduce(event);
    for (const reduce of this.reducers.get(event.type) ?? []) reduce(event);
  }
}

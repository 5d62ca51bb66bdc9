import type { Draft, EventRef, EventSpec } from "@/server/mesh/event";
import type { Agent, Context } from "@/server/workspace/agent";
import type { StepOutcome } from "./events";

/** The agent in whose name a step is taken. Several steps may share one, and it may have subscriptions of its own. */
export type Member = Omit<Agent, "publishes" | "subscriptions"> & Partial<Agent>;

/** The output is plain JSON, since it is recorded. `publish` goes out either way, before the step's own event. */
export type StepResult<Out> = ({ output: Out } | { error: string }) & { publish?: Draft[] };

/** A slow step sees no state, which moves on while it works. All that it needs belongs in its input. */
export interface SlowCall {
  decision: number;
  /** The same after a restart, and unique within the desk. */
  key: string;
  /** Aborts at the timeout, and when the desk stops. */
  signal: AbortSignal;
}

export type Step<In = never, Out = unknown> = { name: string; agent: Member; publishes?: readonly EventSpec[] } & (
  | { run(input: In, context: Context): StepResult<Out> }
  | { ask(input: In, call: SlowCall): Promise<StepResult<Out>> }
);

export interface Policy<In, Out> {
  /** What its slow steps may take, on the wall clock. Other steps take no time, so that a replay is exact. */
  timeoutMs?: number;
  /** It is tried again, and then the fallback stands in. With neither, the failure passes to the pattern around it. */
  onFailure?: { retries?: number; fallback?(error: string, input: In): Out };
}

/** Where in a run a pattern stands. */
export interface Place {
  outcomes: Readonly<Record<string, StepOutcome>>;
  /** Tells a step's attempts apart. It is empty on the first. */
  attempt: string;
  timeLeftMs: number;
  /** The events that it follows from. */
  after: readonly EventRef[];
}

export interface ReadyStep extends Pick<Place, "timeLeftMs" | "after"> {
  key: string;
  input: unknown;
}

export type Finished<Out> = ({ output: Out } | { error: string }) & { tookMs: number; last: readonly EventRef[] };

export type Progress<Out> = Finished<Out> | { waiting: ReadyStep[] };

/** A pattern runs nothing. It says, from the outcomes on record, which steps are due or how it ended. */
export interface Pattern<In, Out> {
  steps: readonly Step[];
  progress: (input: In, place: Place) => Progress<Out>;
}

/** The place of whatever comes after `finished`. */
export function following(place: Place, finished: Finished<unknown>): Place {
  return { ...place, timeLeftMs: place.timeLeftMs - finished.tookMs, after: finished.last };
}

/** Puts a kind of pattern under its timeout and its failure policy. */
export function definePattern<In, Out>(
  steps: readonly Step[],
  { timeoutMs = Infinity, onFailure: { retries = 0, fallback } = {} }: Policy<In, Out>,
  attempt: Pattern<In, Out>["progress"],
): Pattern<In, Out> {
  return {
    steps,
    progress(input, outer) {
      let place = { ...outer, timeLeftMs: Math.min(outer.timeLeftMs, timeoutMs) };
      let tookMs = 0;
      for (let tries = 1; ; tries++) {
        const progress = attempt(input, place);
        if ("waiting" in progress) return progress;
        tookMs += progress.tookMs;
        if ("output" in progress) return { ...progress, tookMs };
        const { error, last } = progress;
        if (tries > retries) return { ...(fallback ? { output: fallback(error, input) } : { error }), tookMs, last };
        const timeLeftMs = Math.min(outer.timeLeftMs - tookMs, timeoutMs);
        place = { ...outer, timeLeftMs, after: last, attempt: `${outer.attempt}#${tries + 1}` };
      }
    },
  };
}

/** A member that may see the account. */
export function member(id: string, space: Member["space"], role: string): Member {
  return { id, space, role, clearance: "confidential" };
}

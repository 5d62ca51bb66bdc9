import type { Draft, EventSpec, EventType } from "@/server/mesh/event";
import type { Json } from "@/server/platform/json";
import type { Context } from "@/server/workspace/agent";
import { type SagaEnd, SagaStarted } from "./events";

export interface StepContext<Data> extends Context {
  saga: number;
  data: Data;
  /** Why the saga is being compensated; empty until something fails. */
  reason: string;
}

export type Progress =
  | { is: "done" }
  | { is: "waiting" }
  | { is: "failed"; reason: string }
  /** Nobody knows whether the step took effect, so it can be neither completed nor undone. */
  | { is: "unsure"; reason: string };

export type Compensation<Data> =
  /** Publish the opposite event. */
  | { kind: "inverse"; undo(context: StepContext<Data>): Draft[] }
  /** Undo only once a second agent agrees that it is safe. */
  | { kind: "confirmed"; confirmer: string; undo(context: StepContext<Data>): Draft[] }
  /** What happened cannot be undone. If anything `stands`, only the rest is given up and the saga keeps it. */
  | { kind: "partial"; stands(context: StepContext<Data>): boolean; undoRest(context: StepContext<Data>): Draft[] }
  /** Press on while the step is unsure. After `patience` tries it is also an incident, and the tries go on. */
  | { kind: "forward"; patience: number; recover(context: StepContext<Data>): Draft[] }
  /** Ask a person, who accepts what happened or has the saga rolled back. */
  | { kind: "escalate"; brief(context: StepContext<Data>): Json };

export interface Step<Data> {
  name: string;
  /** What the step publishes as it begins. */
  run?(context: StepContext<Data>): Draft[];
  /** Asked after `run`, and again whenever the saga is woken. A step without it is done once it has run. */
  progress?(context: StepContext<Data>): Progress;
  /** The step is another saga, on the same data. */
  saga?: SagaDefinition<Data>;
  compensation: Compensation<Data>;
}

export interface SagaDefinition<Data = unknown> {
  name: string;
  steps: readonly Step<Data>[];
  /** Events in the saga's decision after which a waiting step is asked for its progress. */
  wakesOn?: readonly EventType[];
  /** Every type that its steps and compensations publish. */
  publishes: readonly EventSpec[];
  ended?(context: StepContext<Data>, end: SagaEnd): Draft[];
}

export function startSaga(name: string, data: unknown, parent: number | null = null): Draft {
  return SagaStarted.draft({ name, parent, data: data as Json });
}

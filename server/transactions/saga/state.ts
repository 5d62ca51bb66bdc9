import { type EventRef, refOf } from "@/server/mesh/event";
import { defineProjection } from "@/server/mesh/projection";
import { SagaEnded, SagaStarted, SagaStepped, type StepState } from "./events";

export interface RunningSaga {
  id: number;
  name: string;
  parent: number | null;
  data: unknown;
  /** Null until the first step begins. */
  step: string | null;
  state: StepState | null;
  /** The step whose failure is being compensated. */
  failure: { step: string; reason: string } | null;
  recoveries: number;
  partial: boolean;
  last: EventRef;
}

export const runningSagas = defineProjection<Record<number, RunningSaga>>(
  "sagas",
  () => ({}),
  (on) => [
    on(SagaStarted, (sagas, event) => {
      const fresh = { step: null, state: null, failure: null, recoveries: 0, partial: false };
      sagas[event.seq] = { id: event.seq, ...event.payload, ...fresh, last: refOf(event) };
    }),
    on(SagaStepped, (sagas, event) => {
      const { step, state, reason = "" } = event.payload;
      const saga = sagas[event.payload.saga];
      if (!saga) return;
      Object.assign(saga, { step, state, last: refOf(event) });
      if (state === "failed") saga.failure = { step, reason };
      if (state === "completed" || state === "partial") saga.failure = null;
      if (state === "partial") saga.partial = true;
      if (state === "recovering") saga.recoveries++;
    }),
    on(SagaEnded, (sagas, { payload }) => {
      delete sagas[payload.saga];
    }),
  ],
);

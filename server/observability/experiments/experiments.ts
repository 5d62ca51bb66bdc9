import { Recalled, Researched } from "@/server/agents/council/events";
import type { Signals } from "@/server/agents/council/scorers/stances";
import type { Variant } from "@/server/agents/council/scorers/variants";
import { type Awaiting, awaitOutcome, forgetThrough, resolvedBy } from "@/server/agents/forecasts";
import { TrustUpdated } from "@/server/governance/trust/trust";
import type { Draft, PayloadOf } from "@/server/mesh/event";
import { defineProjection } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { HorizonReached } from "@/server/trading/market/events";
import { ExperimentMoved, ExperimentStarted, type ExperimentState } from "./events";
import { type Guesses, guess, newTrial, settleDay, type Trial } from "./trial";

export interface Experiment {
  id: number;
  state: ExperimentState;
  abandoned: string[];
  winner: string | null;
  trial: Trial;
  awaiting: Awaiting<Guesses>;
}

interface Experiments {
  /** Those that can still change: running, waiting for people, or adopted. */
  open: Experiment[];
  baseRate: number;
  /** Of the decision in hand. */
  signals: Signals;
}

const running = ({ open }: Experiments): Experiment[] => open.filter(({ state }) => state === "running");

/** Shadow forecasts follow from the recorded signals alone, so they need no events of their own and reach no order. */
export const experiments = defineProjection<Experiments>(
  "experiments",
  () => ({ open: [], baseRate: 0.5, signals: {} }),
  (on) => [
    on(ExperimentStarted, ({ open }, { seq: id, payload: { scorer, control, variants, alpha } }) => {
      open.push({
        id,
        state: "running",
        abandoned: [],
        winner: null,
        trial: newTrial(scorer, control, variants, alpha),
        awaiting: {},
      });
    }),
    on(Researched, (state, { payload }) => {
      state.signals = payload.signals;
    }),
    on(Recalled, (state, event) => {
      for (const { trial, awaiting } of running(state)) {
        const guesses = guess(trial, { signals: state.signals, similar: event.payload }, state.baseRate);
        if (guesses) awaitOutcome(awaiting, event, guesses);
      }
    }),
    on(HorizonReached, (state, { payload }) => {
      for (const { trial, awaiting } of running(state)) {
        settleDay(trial, resolvedBy(awaiting, payload));
        forgetThrough(awaiting, payload.from);
      }
    }),
    on(TrustUpdated, (state, { payload }) => {
      state.baseRate = payload.baseRate;
    }),
    on(ExperimentMoved, (all, { payload: { experiment, state, abandoned, winner } }) => {
      all.open = all.open
        .map((one) => (one.id === experiment ? { ...one, state, abandoned: [...abandoned], winner } : one))
        .filter((one) => ["running", "won", "adopted"].includes(one.state));
    }),
  ],
);

export function move(
  { id, state, abandoned, winner }: Experiment,
  changes: Partial<PayloadOf<typeof ExperimentMoved>>,
): Draft {
  return ExperimentMoved.draft({ experiment: id, state, abandoned, winner, by: [], ...changes });
}

export function controlOf({ trial }: Experiment): Variant {
  return required(trial.arms[0], "control").variant;
}

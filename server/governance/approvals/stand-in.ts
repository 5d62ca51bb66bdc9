import { z } from "zod";
import { ControlLifted, controls, liftDraft } from "@/server/governance/controls/controls";
import type { StateReader } from "@/server/mesh/projection";
import { MarketOpened } from "@/server/trading/market/events";
import { tape } from "@/server/trading/market/tape";
import { type Agent, on } from "@/server/workspace/agent";
import { APPROVE, REJECT, RequestOpened, StandInAnswered } from "./requests";

export const STAND_IN = "stand-in";
const RESUME_AFTER_DAYS = 5;

export const standInSchema = z.object({
  escalations: z.enum([APPROVE, REJECT]),
  /** The last day on which it acts. People take over after that. Null for a backtest, which has none. */
  until: z.string().nullable(),
});

type StandIn = z.infer<typeof standInSchema>;

/** Answers for people where there are none. It leaves open what never lapses, but for sagas, and never lifts a person's halt. */
export function standIn({ escalations, until }: StandIn): Agent {
  const isOnDuty = (state: StateReader): boolean => until === null || state.read(tape).date <= until;
  return {
    id: STAND_IN,
    role: "Answers escalations and resumes halts where there is no person",
    space: "risk",
    clearance: "restricted",
    publishes: [StandInAnswered, ControlLifted],
    subscriptions: [
      on(
        RequestOpened,
        ({ seq, hash, payload: { options } }, { state }) => {
          const choice = options.at(escalations === APPROVE ? 0 : -1) ?? escalations;
          return isOnDuty(state)
            ? StandInAnswered.draft({ request: seq, shown: hash, by: STAND_IN, choice })
            : undefined;
        },
        { where: ({ payload }) => payload.topic === "saga" || payload.expiresAt !== null },
      ),
      on(MarketOpened, (_, { state }) =>
        state
          .read(controls)
          .active.filter(
            ({ mode, rule, age }) => isOnDuty(state) && mode === "halt" && rule && age >= RESUME_AFTER_DAYS,
          )
          .map((control) => liftDraft(control, [STAND_IN])),
      ),
    ],
  };
}

import { VariantAdopted } from "@/server/agents/council/scorers/variant-book";
import { petitionDraft, petitionOf } from "@/server/governance/trust/petitions";
import { caseOf } from "@/server/governance/trust/promoter";
import { TrustUpdated } from "@/server/governance/trust/trust";
import { chain, type Draft, type PayloadOf } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { ApprovalRequest, RequestClosed } from "@/server/transactions/outcomes";
import { type Agent, on } from "@/server/workspace/agent";
import { ExperimentMoved, ExperimentScored } from "./events";
import { controlOf, type Experiment, experiments, move } from "./experiments";
import { barFor, standings, winnerOf } from "./trial";

function score(experiment: Experiment, state: StateReader): Draft[] {
  const { id, trial, abandoned } = experiment;
  const { scorer, days, forecasts, arms, alpha } = trial;
  const scored = ExperimentScored.draft({ experiment: id, days, forecasts, standings: standings(trial) });
  const winner = winnerOf(trial, abandoned);
  if (!winner) return [scored];

  const { variant } = required(
    arms.slice(1).find((arm) => arm.variant.id === winner.id),
    "winner",
  );
  const result = {
    days,
    forecasts,
    advantage: winner.advantage,
    reached: winner.evidence,
    needed: barFor(alpha, arms.length - 1),
  };
  const petition = petitionDraft(scorer, `Put ${variant.id} into production for ${scorer}`, {
    for: "adoption",
    experiment: id,
    variant,
    control: controlOf(experiment),
    result,
    ...caseOf({ id: scorer, space: "intelligence" }, state),
  });
  return chain(scored, move(experiment, { state: "won", winner: winner.id }), petition);
}

function conclude(
  experiment: Experiment,
  { request, state: end, by }: PayloadOf<typeof RequestClosed>,
  state: StateReader,
): Draft[] {
  const { scorer } = experiment.trial;
  const { request: asked, petition } = petitionOf("adoption", scorer, state) ?? {};
  if (asked !== request || petition?.for !== "adoption") return [];
  if (end !== "approved") return [move(experiment, { state: "rejected", by })];
  const reason = `It won experiment ${experiment.id}, and people approved it.`;
  return chain(
    move(experiment, { state: "adopted", by }),
    VariantAdopted.draft({ scorer, variant: petition.variant, reason }),
  );
}

function inState(wanted: Experiment["state"], state: StateReader): Experiment[] {
  return state.read(experiments).open.filter((experiment) => experiment.state === wanted);
}

/** It scores and asks. Only people's approval changes what a scorer uses. */
export const experimenter: Agent = {
  id: "experimenter",
  role: "Scores variants in shadow, and puts a winner to people",
  space: "risk",
  clearance: "restricted",
  publishes: [ExperimentScored, ExperimentMoved, ApprovalRequest, VariantAdopted],
  subscriptions: [
    on(TrustUpdated, (_, { state }) => inState("running", state).flatMap((experiment) => score(experiment, state))),
    on(RequestClosed, ({ payload }, { state }) =>
      inState("won", state).flatMap((experiment) => conclude(experiment, payload, state)),
    ),
  ],
};

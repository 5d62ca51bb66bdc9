import { z } from "zod";
import { VariantAdopted, variantBook, variantOf } from "@/server/agents/council/scorers/variant-book";
import { STANDARD } from "@/server/agents/council/scorers/variants";
import { chain, type Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { CountersignError } from "@/server/platform/errors";
import { ExperimentStarted, planSchema } from "./events";
import { controlOf, type Experiment, experiments, move } from "./experiments";

export const experimentActSchema = z.discriminatedUnion("act", [
  planSchema.extend({ act: z.literal("start") }),
  /** With no variant, the whole experiment. */
  z.object({ act: z.literal("abandon"), experiment: z.int(), variant: z.string().max(40).optional() }),
  z.object({ act: z.literal("roll-back"), experiment: z.int() }),
]);

export type ExperimentAct = z.infer<typeof experimentActSchema>;

function start(plan: z.infer<typeof planSchema>, by: string, state: StateReader): Draft[] {
  const { scorer, variants } = plan;
  if (state.read(experiments).open.some(({ trial, state: stage }) => trial.scorer === scorer && stage !== "adopted")) {
    throw new CountersignError("conflict", `${scorer} is in an experiment already.`);
  }
  const control = variantOf(scorer, state) ?? STANDARD;
  // The standard variant is known by its name alone, so nothing else may carry that name.
  const taken = variants.find(
    (one) => one.id === control.id || (one.id === STANDARD.id && Object.keys(one).length > 1),
  );
  if (taken) throw new CountersignError("invalid", `A variant cannot be named ${taken.id}, which is in use.`);
  return [ExperimentStarted.draft({ ...plan, metric: "brier", control, by })];
}

function abandon(experiment: Experiment, variant: string | undefined, by: string): Draft[] {
  if (experiment.state !== "running") throw new CountersignError("conflict", "This experiment is no longer running.");
  const all = experiment.trial.arms.slice(1).map((arm) => arm.variant.id);
  if (variant !== undefined && !all.includes(variant))
    throw new CountersignError("not-found", `It has no variant ${variant}.`);
  const abandoned = all.filter((id) => (variant ?? id) === id || experiment.abandoned.includes(id));
  return [move(experiment, { abandoned, state: abandoned.length === all.length ? "abandoned" : "running", by: [by] })];
}

function rollBack(experiment: Experiment, by: string, state: StateReader): Draft[] {
  const { scorer } = experiment.trial;
  const inUse = state.read(variantBook).inUse[scorer] ?? STANDARD;
  if (experiment.state !== "adopted" || inUse.id !== experiment.winner) {
    throw new CountersignError("conflict", "This experiment's winner is not in production.");
  }
  const back = VariantAdopted.draft({
    scorer,
    variant: controlOf(experiment),
    reason: `Experiment ${experiment.id} was rolled back.`,
  });
  return chain(move(experiment, { state: "rolled-back", by: [by] }), back);
}

export function experimentDrafts(order: ExperimentAct, by: string, state: StateReader): Draft[] {
  if (order.act === "start") return start(order, by, state);
  const experiment = state.read(experiments).open.find(({ id }) => id === order.experiment);
  if (!experiment) throw new CountersignError("conflict", "This experiment has ended.");
  return order.act === "abandon" ? abandon(experiment, order.variant, by) : rollBack(experiment, by, state);
}

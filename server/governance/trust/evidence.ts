import { z } from "zod";
import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { promotionBar } from "@/server/governance/policy/autonomy-limits";
import type { Filer } from "@/server/governance/policy/scope";
import type { StateReader } from "@/server/mesh/projection";
import { round } from "@/server/platform/numbers";
import { budgetsInForce } from "./budgets";
import { unscoredConduct } from "./conduct";
import { kpiSchema, kpisOf } from "./kpis";
import { newScore, SKILL_ALPHA } from "./scoring";
import { evidenceNeeded, evidenceOf } from "./skill-test";
import { trackRecords } from "./trust";

/** An agent's case for promotion. */
export const evidenceSchema = z.object({
  trust: z.number(),
  /** Forecasts scored, and their mean Brier score beside the base rate's. */
  scored: z.int(),
  brier: z.number().nullable(),
  baseBrier: z.number().nullable(),
  kpis: z.array(kpiSchema),
  streak: z.int(),
  streakNeeded: z.int(),
  evidence: z.number(),
  evidenceNeeded: z.number(),
  eligible: z.boolean(),
});

export type Evidence = z.infer<typeof evidenceSchema>;

/** It counts what the agent has done since it was last scored, so that a violation shows at once. */
export function evidenceFor(agent: Filer, state: StateReader): Evidence {
  const score = state.read(trackRecords).agents[agent.id] ?? newScore();
  const { trust, scored, streak, eligible } = score;
  const policies = policiesInForce(state);
  const { thresholds, streakDays } = promotionBar(policies, agent);
  const since = unscoredConduct(agent.id, budgetsInForce(agent, state), state);
  const hasActed = since.answers + since.failures + since.actions + since.violations > 0;
  const days = hasActed ? [...score.recent, { forecasts: 0, hits: 0, bins: [], ...since }] : score.recent;
  const perForecast = (total: number): number | null => (scored > 0 ? round(total / scored, 6) : null);
  return {
    trust,
    scored,
    streak,
    eligible,
    brier: perForecast(score.brierSum),
    baseBrier: perForecast(score.baseBrierSum),
    kpis: kpisOf(days, thresholds),
    streakNeeded: streakDays,
    evidence: round(evidenceOf(score.test)),
    evidenceNeeded: evidenceNeeded(SKILL_ALPHA),
  };
}

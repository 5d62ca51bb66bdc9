import { addOutcome, calibrated, noSums, type Sums } from "@/server/agents/council/scorers/calibration";
import { type ScorerId, type Setup, STANCES } from "@/server/agents/council/scorers/stances";
import type { Variant } from "@/server/agents/council/scorers/variants";
import {
  advantageOf,
  evidenceNeeded,
  evidenceOf,
  newSkillTest,
  type SkillTest,
  settleBet,
} from "@/server/governance/trust/skill-test";
import { round } from "@/server/platform/numbers";

interface Arm {
  variant: Variant;
  sums: Sums;
  overControl: SkillTest;
  overBaseRate: SkillTest;
  /** The control's Brier score less this arm's, added up. */
  gain: number;
}

/** Variants of one scorer, run in shadow beside the one in production. That is the first arm, and all start uncalibrated. */
export interface Trial {
  scorer: ScorerId;
  alpha: number;
  arms: Arm[];
  days: number;
  forecasts: number;
}

/** What each arm made of one setup, before its outcome was known. */
export interface Guesses {
  baseRate: number;
  stances: number[];
  forecasts: number[];
}

interface Standing {
  id: string;
  /** The lesser of its evidence against the control and against the base rate. */
  evidence: number;
  /** Its mean Brier advantage over the control. */
  advantage: number;
}

export function newTrial(scorer: ScorerId, control: Variant, variants: readonly Variant[], alpha: number): Trial {
  const arm = (variant: Variant): Arm => ({
    variant,
    sums: noSums(),
    overControl: newSkillTest(),
    overBaseRate: newSkillTest(),
    gain: 0,
  });
  return { scorer, alpha, arms: [control, ...variants].map(arm), days: 0, forecasts: 0 };
}

/** Null where the scorer abstains. */
export function guess({ scorer, arms }: Trial, setup: Setup, baseRate: number): Guesses | null {
  const stances = arms.map(({ variant }) => STANCES[scorer](setup, variant));
  if (!stances.every((stance) => stance !== null)) return null;
  return {
    baseRate,
    stances,
    forecasts: arms.map(({ sums }, index) => calibrated(stances[index] as number, sums, baseRate)),
  };
}

/** Call it once a trading day, with the outcomes that the day made known. */
export function settleDay(trial: Trial, outcomes: readonly { value: Guesses; change: number }[]): void {
  trial.days++;
  trial.forecasts += outcomes.length;
  trial.arms.forEach((arm, index) => {
    const against = (rival: (guesses: Guesses) => number): Parameters<typeof advantageOf>[0] =>
      outcomes.map(({ value, change }) => ({
        forecast: value.forecasts[index] as number,
        rival: rival(value),
        rose: change > 0,
      }));
    const contests = against(({ forecasts }) => forecasts[0] as number);
    arm.overControl = settleBet(arm.overControl, trial.days, advantageOf(contests));
    arm.overBaseRate = settleBet(arm.overBaseRate, trial.days, advantageOf(against(({ baseRate }) => baseRate)));
    for (const { forecast, rival, rose } of contests)
      arm.gain += (rival - Number(rose)) ** 2 - (forecast - Number(rose)) ** 2;
    for (const { value, change } of outcomes) addOutcome(arm.sums, value.stances[index] as number, change > 0);
  });
}

export function standings({ arms, forecasts }: Trial): Standing[] {
  return arms.slice(1).map(({ variant, overControl, overBaseRate, gain }) => ({
    id: variant.id,
    evidence: round(Math.min(evidenceOf(overControl), evidenceOf(overBaseRate)), 3),
    advantage: round(gain / Math.max(1, forecasts), 6),
  }));
}

/** Alpha is split among all the variants that started, so dropping the losers does not lower the bar for the rest. */
export function barFor(alpha: number, variants: number): number {
  return evidenceNeeded(alpha / variants);
}

export function winnerOf(trial: Trial, abandoned: readonly string[]): Standing | undefined {
  const bar = barFor(trial.alpha, trial.arms.length - 1);
  return standings(trial)
    .filter(({ id, evidence }) => evidence >= bar && !abandoned.includes(id))
    .sort((a, b) => b.evidence - a.evidence)[0];
}

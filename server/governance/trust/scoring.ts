import { mean } from "simple-statistics";
import { z } from "zod";
import { clamp, round } from "@/server/platform/numbers";
import {
  BIN_WIDTH,
  type Bin,
  type DayCounts,
  dayCountsSchema,
  type KpiName,
  kpisOf,
  mergeBins,
  WINDOW_DAYS,
} from "./kpis";
import { advantageOf, type Contest, evidenceOf, newSkillTest, passes, type SkillTest, settleBet } from "./skill-test";

export const INITIAL_TRUST = 0.5;
/** The chance that an agent with no skill ever passes the skill test. */
export const SKILL_ALPHA = 0.05;

const HALF_LIFE_DAYS = 30;
const DAILY_PULL = 1 - 0.5 ** (1 / HALF_LIFE_DAYS);

export const scoredDaySchema = z.object({
  trust: z.number(),
  brier: z.number(),
  baseBrier: z.number(),
  advantage: z.number(),
  counts: dayCountsSchema,
  /** Trading days in a row on which all five KPIs were met. */
  streak: z.int(),
  evidence: z.number(),
  eligible: z.boolean(),
});

type ScoredDay = z.infer<typeof scoredDaySchema>;

/** One version of one agent, on the forecasts scored so far. */
export interface Score {
  trust: number;
  /** Forecasts scored, and the sums of their Brier scores and of the base rate's. */
  scored: number;
  brierSum: number;
  baseBrierSum: number;
  recent: DayCounts[];
  /** These three start again at each earned level, so that no evidence is spent twice. */
  test: SkillTest;
  streak: number;
  eligible: boolean;
}

export function freshCase(): Pick<Score, "test" | "streak" | "eligible"> {
  return { test: newSkillTest(), streak: 0, eligible: false };
}

export function newScore(): Score {
  return { trust: INITIAL_TRUST, scored: 0, brierSum: 0, baseBrierSum: 0, recent: [], ...freshCase() };
}

/** What promotion asks for, beside the skill test. */
export interface Bar {
  thresholds: Record<KpiName, number>;
  streakDays: number;
}

export type DayConduct = Omit<DayCounts, "forecasts" | "hits" | "bins">;

function binOf({ forecast, rose }: Contest): Bin {
  return [Math.floor(round(Math.min(forecast, 0.999) / BIN_WIDTH)), 1, forecast, Number(rose)];
}

function withDay(recent: readonly DayCounts[], day: DayCounts): DayCounts[] {
  return [...recent.slice(1 - WINDOW_DAYS), day];
}

/** Trust after one more result: a day of forecasts, or a closed trade. */
export function pulledToward(trust: number, target: number): number {
  return round(clamp(trust + DAILY_PULL * (target - trust), 0.1, 1), 6);
}

/** One agent's day: its forecasts against the base rate, and where that takes its trust and its case for promotion. */
export function scoreDay(
  score: Score,
  session: number,
  day: readonly Contest[],
  conduct: DayConduct,
  { thresholds, streakDays }: Bar,
): ScoredDay {
  const brier = mean(day.map(({ forecast, rose }) => (forecast - Number(rose)) ** 2));
  const baseBrier = mean(day.map(({ rival, rose }) => (rival - Number(rose)) ** 2));
  const target = 0.5 + 2 * (baseBrier - brier);
  const counts: DayCounts = {
    forecasts: day.length,
    hits: day.filter(({ forecast, rose }) => forecast > 0.5 === rose).length,
    bins: mergeBins(day.map(binOf)).map(([place, count, sum, rose]) => [place, count, round(sum), rose]),
    ...conduct,
  };
  const advantage = advantageOf(day);
  const test = settleBet(score.test, session, advantage);
  const streak = kpisOf(withDay(score.recent, counts), thresholds).every(({ met }) => met) ? score.streak + 1 : 0;
  return {
    trust: pulledToward(score.trust, target),
    brier: round(brier, 6),
    baseBrier: round(baseBrier, 6),
    advantage,
    counts,
    streak,
    evidence: round(evidenceOf(test)),
    eligible: streak >= streakDays && passes(test, SKILL_ALPHA),
  };
}

export function addDay(score: Score, session: number, day: ScoredDay): void {
  const { forecasts } = day.counts;
  score.trust = day.trust;
  score.scored += forecasts;
  score.brierSum += day.brier * forecasts;
  score.baseBrierSum += day.baseBrier * forecasts;
  // A copy, since the next 60 days each read the bins again, and an event's frozen arrays are slow to read.
  score.recent = withDay(score.recent, { ...day.counts, bins: mergeBins(day.counts.bins) });
  score.test = settleBet(score.test, session, day.advantage);
  score.streak = day.streak;
  score.eligible = day.eligible;
}

import { expect, test } from "vitest";
import { seededRandom } from "@/server/trading/simulation/random";
import { type DayScore, NO_RECORD, reliability, type ScoreRecord, skillByRegime, withDay } from "./record-figures";

/** Twenty forecasts of 60% a day. All share one outcome, which also holds for five days running. */
function herd(seed: number, weeks: number): ScoreRecord {
  const random = seededRandom(seed);
  const days: DayScore[] = Array.from({ length: weeks }, () => Number(random.chance(0.6))).flatMap((rose) =>
    Array.from({ length: 5 }, () => ({
      regime: "calm-up",
      forecasts: 20,
      hits: 20 * rose,
      brier: (0.6 - rose) ** 2,
      baseBrier: 0.25,
      bins: [[12, 20, 12, 20 * rose]],
    })),
  );
  return days.reduce(withDay, NO_RECORD);
}

test("intervals cover the truth about 95 times in 100, though forecasts share their outcomes", () => {
  const runs = Array.from({ length: 400 }, (_, seed) => herd(seed, 50));
  const coverage = (truth: number, interval) =>
    runs.map(interval).filter(({ low, high }) => low <= truth && truth <= high).length / runs.length;
  expect(coverage(0.6, (days) => reliability(days)[0])).toBeCloseTo(0.95, 1);
  expect(coverage(1 - 0.24 / 0.25, (days) => skillByRegime(days)[0]?.skill)).toBeCloseTo(0.95, 1);
});

test("a short record, and a regime that never came, have no estimate", () => {
  expect(skillByRegime(herd(1, 6))[0]).toMatchObject({ forecasts: 600, skill: null });
  expect(skillByRegime(herd(1, 8)).map(({ skill }) => skill !== null)).toEqual([true, true, false, false, false]);
});

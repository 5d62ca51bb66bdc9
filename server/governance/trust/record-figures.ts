import { sum } from "simple-statistics";
import { clamp, round } from "@/server/platform/numbers";
import { REGIMES, type Regime } from "@/server/trading/market/regime";
import { BIN_WIDTH, type Bin, mergeBins } from "./kpis";

const Z_95 = 1.96;
/** Forecasts of nearby days share their outcomes, so the error is measured between blocks of days and not between forecasts. */
const BLOCK_DAYS = 10;
const MIN_BLOCKS = 4;

export interface DayScore {
  regime: string;
  forecasts: number;
  hits: number;
  brier: number;
  baseBrier: number;
  bins: Bin[];
}

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

type Ratio = readonly [part: number, whole: number];

function inBlocks(days: readonly DayScore[]): DayScore[][] {
  return Array.from({ length: Math.ceil(days.length / BLOCK_DAYS) }, (_, index) =>
    days.slice(index * BLOCK_DAYS, (index + 1) * BLOCK_DAYS),
  );
}

/** A ratio of sums with its 95% interval, or null where too few blocks hold anything. */
function estimate(ratios: readonly Ratio[]): Estimate | null {
  const blocks = ratios.filter(([, whole]) => whole > 0);
  if (blocks.length < MIN_BLOCKS) return null;
  const total = sum(blocks.map(([, whole]) => whole));
  const value = sum(blocks.map(([part]) => part)) / total;
  const squares = sum(blocks.map(([part, whole]) => (part - value * whole) ** 2));
  const freedom = blocks.length - 1;
  // Close to Student's t, which matters while there are few blocks.
  const critical = Z_95 + 2.4 / freedom + 3.8 / freedom ** 2;
  const margin = (critical * Math.sqrt((squares * blocks.length) / freedom)) / total;
  return { value: round(value), low: round(value - margin), high: round(value + margin) };
}

export interface ReliabilityBin {
  from: number;
  to: number;
  count: number;
  /** The mean forecast, and how often the instrument rose. */
  stated: number;
  observed: number;
  low: number;
  high: number;
}

/** Wilson's interval takes forecasts as independent, so it is the least that an interval may span. */
function wilson(share: number, count: number): [number, number] {
  const pull = Z_95 ** 2 / count;
  const margin = Z_95 * Math.sqrt((share * (1 - share) + pull / 4) / count);
  return [(share + pull / 2 - margin) / (1 + pull), (share + pull / 2 + margin) / (1 + pull)];
}

export function reliability(days: readonly DayScore[]): ReliabilityBin[] {
  const blocks = inBlocks(days).map((block) => mergeBins(...block.map(({ bins }) => bins)));
  return mergeBins(...blocks).map(([place, count, stated, rose]) => {
    const inBin = blocks.flatMap((bins) => bins.filter(([at]) => at === place));
    const { low = 0, high = 1 } = estimate(inBin.map(([, whole, , part]) => [part, whole])) ?? {};
    const [least, most] = wilson(rose / count, count);
    return {
      from: round(place * BIN_WIDTH),
      to: round((place + 1) * BIN_WIDTH),
      count,
      stated: round(stated / count),
      observed: round(rose / count),
      low: round(clamp(low, 0, least)),
      high: round(clamp(high, most, 1)),
    };
  });
}

export interface Skill {
  /** Null for all regimes together. */
  regime: Regime | null;
  forecasts: number;
  accuracy: number | null;
  /** The share of the base rate's Brier score that it saves. Null while there is not enough evidence. */
  skill: Estimate | null;
}

export function skillByRegime(days: readonly DayScore[]): Skill[] {
  const blocks = inBlocks(days);
  return [null, ...REGIMES].map((regime) => {
    const total = (some: readonly DayScore[], of: (day: DayScore) => number): number =>
      sum(some.filter((day) => regime === null || day.regime === regime).map(of));
    const forecasts = total(days, (day) => day.forecasts);
    const skill = estimate(
      blocks.map((block) => [
        total(block, (day) => (day.baseBrier - day.brier) * day.forecasts),
        total(block, (day) => day.baseBrier * day.forecasts),
      ]),
    );
    return { regime, forecasts, skill, accuracy: skill && round(total(days, (day) => day.hits) / forecasts) };
  });
}

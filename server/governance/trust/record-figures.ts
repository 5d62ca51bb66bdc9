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

/** Sums over the blocks that hold anything, from which a ratio of sums and its error follow. */
type Sums = Record<"blocks" | "part" | "whole" | "partSquared" | "product" | "wholeSquared", number>;

const NO_SUMS: Sums = { blocks: 0, part: 0, whole: 0, partSquared: 0, product: 0, wholeSquared: 0 };

function withBlock(sums: Sums, part: number, whole: number): Sums {
  if (whole <= 0) return sums;
  return {
    blocks: sums.blocks + 1,
    part: sums.part + part,
    whole: sums.whole + whole,
    partSquared: sums.partSquared + part ** 2,
    product: sums.product + part * whole,
    wholeSquared: sums.wholeSquared + whole ** 2,
  };
}

/** All that the figures need of an agent's scored days, in a size that does not grow with them. */
export interface ScoreRecord {
  /** By the bin's place. `stated` adds up its forecasts. */
  bins: Record<number, { stated: number; rises: Sums }>;
  /** By regime, and for `all`. */
  regimes: Record<string, { forecasts: number; hits: number; saved: Sums }>;
  /** The days of a block that is not yet full. */
  latest: DayScore[];
}

export const NO_RECORD: ScoreRecord = { bins: {}, regimes: {}, latest: [] };

function closed(record: ScoreRecord): ScoreRecord {
  const [bins, regimes] = [{ ...record.bins }, { ...record.regimes }];
  for (const [place, count, stated, rose] of mergeBins(...record.latest.map((day) => day.bins))) {
    const before = bins[place] ?? { stated: 0, rises: NO_SUMS };
    bins[place] = { stated: before.stated + stated, rises: withBlock(before.rises, rose, count) };
  }
  for (const regime of ["all", ...REGIMES]) {
    const days = record.latest.filter((day) => regime === "all" || day.regime === regime);
    const total = (of: (day: DayScore) => number): number => sum(days.map(of));
    const { forecasts = 0, hits = 0, saved = NO_SUMS } = regimes[regime] ?? {};
    regimes[regime] = {
      forecasts: forecasts + total((day) => day.forecasts),
      hits: hits + total((day) => day.hits),
      saved: withBlock(
        saved,
        total((day) => (day.baseBrier - day.brier) * day.forecasts),
        total((day) => day.baseBrier * day.forecasts),
      ),
    };
  }
  return { bins, regimes, latest: [] };
}

export function withDay(record: ScoreRecord, day: DayScore): ScoreRecord {
  const longer = { ...record, latest: [...record.latest, day] };
  return longer.latest.length < BLOCK_DAYS ? longer : closed(longer);
}

/** A ratio of sums with its 95% interval, or null where too few blocks hold anything. */
function estimate({ blocks, part, whole, partSquared, product, wholeSquared }: Sums): Estimate | null {
  if (blocks < MIN_BLOCKS) return null;
  const value = part / whole;
  const squares = Math.max(0, partSquared - 2 * value * product + value ** 2 * wholeSquared);
  const freedom = blocks - 1;
  // Close to Student's t, which matters while there are few blocks.
  const critical = Z_95 + 2.4 / freedom + 3.8 / freedom ** 2;
  const margin = (critical * Math.sqrt((squares * blocks) / freedom)) / whole;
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

export function reliability(record: ScoreRecord): ReliabilityBin[] {
  return Object.entries(closed(record).bins).map(([key, { stated, rises }]) => {
    const [place, count, rose] = [Number(key), rises.whole, rises.part];
    const { low = 0, high = 1 } = estimate(rises) ?? {};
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

export function skillByRegime(record: ScoreRecord): Skill[] {
  const { regimes } = closed(record);
  return [null, ...REGIMES].map((regime) => {
    const { forecasts = 0, hits = 0, saved = NO_SUMS } = regimes[regime ?? "all"] ?? {};
    const skill = estimate(saved);
    return { regime, forecasts, skill, accuracy: skill && round(hits / forecasts) };
  });
}

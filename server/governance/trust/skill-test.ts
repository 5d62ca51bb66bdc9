import { mean } from "simple-statistics";
import { clamp, round } from "@/server/platform/numbers";
import { HORIZON_DAYS } from "@/server/trading/market/events";

const MAX_STAKE = 0.75;

/** A betting e-process. It stays valid when checked daily, and has a stream per weekday of the horizon so that no bets overlap. */
export interface SkillTest {
  sum: number;
  sumOfSquares: number;
  streams: { wealth: number; stake: number }[];
}

export function newSkillTest(): SkillTest {
  return { sum: 0, sumOfSquares: 0, streams: Array.from({ length: HORIZON_DAYS }, () => ({ wealth: 1, stake: 0 })) };
}

/** Settles the bet made five trading days ago on that day's `advantage` (at least -1), and places today's. */
export function settleBet(test: SkillTest, session: number, advantage: number): SkillTest {
  const sum = test.sum + advantage;
  const sumOfSquares = test.sumOfSquares + advantage ** 2;
  const stake = clamp(sum / (1 + sumOfSquares), 0, MAX_STAKE);
  const streams = test.streams.map((stream, index) =>
    index === session % HORIZON_DAYS
      ? { wealth: Math.min(1e12, stream.wealth * (1 + stream.stake * advantage)), stake }
      : stream,
  );
  return { sum, sumOfSquares, streams };
}

/** The streams' mean wealth, with open bets counted as lost. */
export function evidenceOf({ streams }: SkillTest): number {
  return mean(streams.map(({ wealth, stake }) => wealth * (1 - stake)));
}

/** By Ville's inequality, luck alone ever reaches this with a chance of at most `alpha`. */
export function evidenceNeeded(alpha: number): number {
  return 1 / alpha;
}

export function passes(test: SkillTest, alpha: number): boolean {
  return evidenceOf(test) >= evidenceNeeded(alpha);
}

/** A forecast, the one that it is compared with (the base rate, or production's), and what happened. */
export interface Contest {
  forecast: number;
  rival: number;
  rose: boolean;
}

/** A day's mean Brier advantage over the rival, divided by that day's worst possible loss. So it is at least -1. */
export function advantageOf(day: readonly Contest[]): number {
  let [gain, worstLoss] = [0, 0];
  for (const { forecast, rival, rose } of day) {
    gain += (rival - Number(rose)) ** 2 - (forecast - Number(rose)) ** 2;
    worstLoss += Math.max(forecast ** 2 - rival ** 2, (1 - forecast) ** 2 - (1 - rival) ** 2);
  }
  return worstLoss > 0 ? round(gain / worstLoss, 6) : 0;
}

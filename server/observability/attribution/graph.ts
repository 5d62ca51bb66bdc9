import { z } from "zod";
import { clamp, round } from "@/server/platform/numbers";
import { REGIMES, type Regime } from "@/server/trading/market/regime";
import { SIGNALS, type Signal } from "@/server/trading/signal-names";
import { fitBlocks, type Moments, type Normal, noMoments, observe, plus, posterior, spreadOf } from "./regression";

const BLOCK_DAYS = 20;
/** About five years. Older blocks are forgotten, so that an update takes the same time at any age. */
const BLOCKS_KEPT = 63;
/** One takeover or collapse should not decide what a signal is worth. */
const LARGEST_CHANGE = 0.25;
/** Before any evidence, a full-strength signal is thought to move five days' return by about 2% either way. */
const PRIOR: Normal = { mean: 0, sd: 0.02 };
/** How far a regime's effect is thought to lie from the overall one. */
const REGIME_SD = 0.01;
const Z_95 = 1.96;

const normal = z.object({ mean: z.number(), sd: z.number() });
/** The five-day return that goes with a signal of 1, the others held still. */
const effects = z.record(z.enum(SIGNALS), normal);

export const graphSchema = z.object({
  setups: z.int(),
  /** Each signal's standard deviation. */
  spreads: z.record(z.enum(SIGNALS), z.number()),
  overall: effects,
  /** `drift` is the five-day return when every signal is zero. */
  regimes: z.record(z.enum(REGIMES), z.object({ setups: z.int(), drift: normal, effects })),
});

export type Graph = z.infer<typeof graphSchema>;

/** What has been seen: the sums of each block of days, by regime. */
export interface Evidence {
  days: number;
  blocks: Partial<Record<Regime, Moments>>[];
}

export interface Outcome {
  /** In the order of `SIGNALS`, with zero for an abstention. */
  signals: readonly number[];
  change: number;
}

export function addDay(evidence: Evidence, regime: Regime, outcomes: readonly Outcome[]): void {
  if (outcomes.length === 0) return;
  if (evidence.days++ % BLOCK_DAYS === 0) evidence.blocks = [...evidence.blocks.slice(1 - BLOCKS_KEPT), {}];
  const block = evidence.blocks.at(-1) ?? {};
  const moments = block[regime] ?? noMoments(SIGNALS.length);
  block[regime] = moments;
  for (const { signals, change } of outcomes) observe(moments, signals, clamp(change, -LARGEST_CHANGE, LARGEST_CHANGE));
}

export function bySignal<T>(make: (index: number, signal: Signal) => T): Record<Signal, T> {
  return Object.fromEntries(SIGNALS.map((signal, index) => [signal, make(index, signal)])) as Record<Signal, T>;
}

const short = ({ mean, sd }: Normal): Normal => ({ mean: round(mean, 6), sd: round(sd, 6) });
const total = (all: readonly Moments[]): Moments => all.reduce((sum, one) => plus(sum, one), noMoments(SIGNALS.length));

/** Signals, through regime, to outcomes. A regime with little evidence of its own stays close to the overall effect. */
export function graphFrom({ blocks }: Evidence): Graph | null {
  const pooled = blocks.map((block) => total(Object.values(block)));
  const fit = fitBlocks(pooled);
  if (!fit) return null;

  // A signal that never varied has a coefficient of exactly zero, which is no evidence at all.
  const believe = (prior: Normal, moments: Moments, estimates: Normal[] | null, input: number): Normal =>
    posterior(prior, input < 0 || spreadOf(moments, input) > 0.01 ? estimates?.[input + 1] : undefined);
  const all = total(pooled);
  const overall = (input: number): Normal => believe(PRIOR, all, fit, input);

  const inRegime = (regime: Regime): Graph["regimes"][Regime] => {
    const own = blocks.flatMap((block) => block[regime] ?? []);
    const [moments, estimates] = [total(own), fitBlocks(own)];
    const effect = (input: number): Normal => {
      const { mean, sd } = overall(input);
      return short(believe({ mean, sd: Math.hypot(sd, REGIME_SD) }, moments, estimates, input));
    };
    return { setups: moments.count, drift: effect(-1), effects: bySignal(effect) };
  };
  return {
    setups: all.count,
    spreads: bySignal((input) => round(spreadOf(all, input))),
    overall: bySignal((input) => short(overall(input))),
    regimes: Object.fromEntries(REGIMES.map((regime) => [regime, inRegime(regime)])) as Graph["regimes"],
  };
}

export interface Credible {
  mean: number;
  low: number;
  high: number;
  /** The 95% interval leaves out zero. */
  predicts: boolean;
}

/** The five-day return that goes with one standard deviation of a signal, which makes signals comparable. */
export function credible({ mean, sd }: Normal, spread: number): Credible {
  const scaled = (value: number): number => round(value * spread, 6);
  const predicts = spread > 0 && Math.abs(mean) > Z_95 * sd;
  return { mean: scaled(mean), low: scaled(mean - Z_95 * sd), high: scaled(mean + Z_95 * sd), predicts };
}

/** Surest first. */
export function ranked({ overall }: Graph): Signal[] {
  const sureness = (signal: Signal): number => Math.abs(overall[signal].mean) / overall[signal].sd;
  return SIGNALS.toSorted((a, b) => sureness(b) - sureness(a));
}

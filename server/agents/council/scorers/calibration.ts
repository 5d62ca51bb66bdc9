import { Scored } from "@/server/agents/council/events";
import { type Awaiting, awaitOutcome, baseRate, forgetThrough, resolvedBy } from "@/server/agents/forecasts";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { clamp, round } from "@/server/platform/numbers";
import { HorizonReached } from "@/server/trading/market/events";

/** The ridge penalty. It halves the slope until about 500 outcomes are known. */
const SHRINKAGE = 25;

/** Running sums for a regression of the outcome (1 for up) on the stance. */
export interface Sums {
  n: number;
  x: number;
  y: number;
  xx: number;
  xy: number;
}

export function noSums(): Sums {
  return { n: 0, x: 0, y: 0, xx: 0, xy: 0 };
}

export function addOutcome(sums: Sums, stance: number, rose: boolean): void {
  sums.n++;
  sums.x += stance;
  sums.y += Number(rose);
  sums.xx += stance * stance;
  sums.xy += stance * Number(rose);
}

export const calibration = defineProjection<Record<string, Sums & { awaiting: Awaiting<number> }>>(
  "calibration",
  () => ({}),
  (on) => [
    on(Scored, (scorers, event) => {
      if (!("stance" in event.payload)) return;
      const scorer = scorers[event.source] ?? { ...noSums(), awaiting: {} };
      scorers[event.source] = scorer;
      awaitOutcome(scorer.awaiting, event, event.payload.stance);
    }),
    on(HorizonReached, (scorers, { payload }) => {
      for (const scorer of Object.values(scorers)) {
        for (const { value: stance, change } of resolvedBy(scorer.awaiting, payload))
          addOutcome(scorer, stance, change > 0);
        forgetThrough(scorer.awaiting, payload.from);
      }
    }),
  ],
);

/** A stance is biased on purpose. This is what it has meant so far, shrunk toward the base rate. */
export function calibrated(stance: number, { n, x, y, xx, xy }: Sums, base: number): number {
  if (n === 0) return round(base);
  const slope = (xy - (x * y) / n) / (xx - (x * x) / n + SHRINKAGE);
  return round(clamp(base + slope * (stance - x / n), 0.02, 0.98));
}

export function forecastFrom(stance: number, scorer: string, state: StateReader): number {
  return calibrated(stance, state.read(calibration)[scorer] ?? noSums(), baseRate(state));
}

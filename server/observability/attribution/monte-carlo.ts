import { mean, quantileSorted, sum } from "simple-statistics";
import type { Outlook } from "@/server/governance/risk/outlook";
import { round } from "@/server/platform/numbers";
import { HORIZON_DAYS } from "@/server/trading/market/events";
import { seededRandom } from "@/server/trading/simulation/random";
import type { Normal } from "./regression";

const PATHS = 400;
const TAIL_SHARE = 0.05;
const FAN_QUANTILES = [0.05, 0.25, 0.5, 0.75, 0.95];
const SIZES = { none: 0, half: 0.5, full: 1 };

interface Prospect {
  seed: number;
  /** Uncertain terms that add up to the expected five-day return. */
  drifts: readonly Normal[];
  /** The instrument's past daily changes. Drawing from them keeps its fat tails. */
  changes: readonly number[];
  /** In dollars: what is held, what the order adds (less than zero for a sale), and its fee and slippage. */
  held: number;
  traded: number;
  costs: number;
}

/**
 * Each day's changes since the start, in order. A path draws its own effects from the graph's posterior, so what is
 * not known widens the fan.
 */
function drawPaths({ seed, drifts, changes }: Prospect): Float64Array[] {
  const random = seededRandom(seed);
  const usual = changes.length > 0 ? mean([...changes]) : 0;
  const shocks = changes.length > 0 ? changes.map((change) => change - usual) : [0];
  const byDay = Array.from({ length: HORIZON_DAYS }, () => new Float64Array(PATHS));
  for (let path = 0; path < PATHS; path++) {
    const drift = sum(drifts.map((term) => term.mean + term.sd * random.normal())) / HORIZON_DAYS;
    let level = 1;
    for (const day of byDay) {
      level *= 1 + drift + random.pick(shocks);
      day[path] = level - 1;
    }
  }
  return byDay.map((day) => day.sort());
}

/** The position's result over five days with no order, half of it and all of it, on the same paths. */
export function simulateOutlook(prospect: Prospect): Pick<Outlook, "actions" | "fan"> {
  const { held, traded, costs } = prospect;
  const byDay = drawPaths(prospect);
  const resultsOn = (day: number, exposure: number, paid: number): number[] => {
    const results: number[] = [];
    for (const change of byDay[day] ?? []) results.push(exposure * change - paid);
    return exposure < 0 ? results.reverse() : results;
  };
  const score = (share: number): Outlook["actions"]["full"] => {
    const results = resultsOn(HORIZON_DAYS - 1, held + share * traded, share * costs);
    // The mean is known exactly, so it need not carry the draws' noise.
    const expected = (held + share * traded) * sum(prospect.drifts.map((term) => term.mean)) - share * costs;
    return {
      expected: round(expected, 2),
      tailLoss: round(Math.max(0, -mean(results.slice(0, PATHS * TAIL_SHARE))), 2),
    };
  };
  return {
    actions: { none: score(SIZES.none), half: score(SIZES.half), full: score(SIZES.full) },
    fan: Array.from({ length: HORIZON_DAYS }, (_, day) => {
      const results = resultsOn(day, traded, costs);
      return FAN_QUANTILES.map((share) => round(quantileSorted(results, share), 2));
    }),
  };
}

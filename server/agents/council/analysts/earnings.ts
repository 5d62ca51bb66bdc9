import { clamp } from "@/server/platform/numbers";
import { daysBetween } from "@/server/trading/market/calendar";
import { EarningsReleased } from "@/server/trading/market/events";
import type { Earnings } from "@/server/trading/market/rows";
import { type Analyst, lean } from "./analyst";

const HALF_LIFE_DAYS = 21;
const STALE_AFTER_DAYS = 70;
/** An estimate near zero would make a cent look like a huge surprise. */
const SMALLEST_ESTIMATE = 0.1;

/** How far the result beat the estimate, from -1 to 1. */
export function surpriseOf({ epsActual, epsEstimate }: Earnings): number | null {
  if (epsActual === null || epsEstimate === null) return null;
  return clamp((epsActual - epsEstimate) / Math.max(Math.abs(epsEstimate), SMALLEST_ESTIMATE), -1, 1);
}

export const earnings: Analyst = {
  id: "earnings",
  role: "Reads the last earnings surprise, which fades over a few weeks",
  triggers: [EarningsReleased],
  analyse(symbol, market) {
    const release = market.earnings(symbol).latest();
    const ageDays = release ? daysBetween(release.knownAt, market.day) : Infinity;
    if (!release || ageDays > STALE_AFTER_DAYS) return { abstained: "No recent earnings" };

    const surprise = surpriseOf(release);
    if (surprise === null) return { abstained: "The release lacks an estimate or a result" };
    return {
      score: lean(surprise, 0, 0.1),
      confidence: 0.9 * 0.5 ** (ageDays / HALF_LIFE_DAYS),
      evidence: { surprise, ageDays },
    };
  },
};

import { memoizeWeakly } from "@/server/platform/memoize";
import { daysBetween } from "@/server/trading/market/calendar";
import type { MarketView } from "@/server/trading/market/market";
import { type Analyst, combine, type Finding, lean } from "./analyst";

/** Long enough for a monthly series. */
const STALE_AFTER_DAYS = 75;

/** The usual value and the spread of each measure. A negative spread means that more of it is bearish. */
const NORMS = {
  vix: [17, -8],
  vixChange: [0, -7],
  curve: [1, 1.2],
  joblessChange: [0, -0.5],
} as const;

function reading(market: MarketView, name: string, back = 0): number {
  const series = market.macro(name);
  const isFresh = daysBetween(series.latest()?.knownAt ?? "1900-01-01", market.day) <= STALE_AFTER_DAYS;
  return (isFresh ? series.latest(back)?.value : undefined) ?? Number.NaN;
}

/** The same for every instrument of a day. */
const outlookOf = memoizeWeakly((market: MarketView): Finding => {
  const vix = reading(market, "vix");
  const measures = {
    vix,
    vixChange: vix - reading(market, "vix", 20),
    curve: reading(market, "ust_10y") - reading(market, "ust_2y"),
    joblessChange: reading(market, "unemployment") - reading(market, "unemployment", 3),
  };
  const known = Object.entries(measures).filter(
    (entry): entry is [keyof typeof NORMS, number] => !Number.isNaN(entry[1]),
  );
  if (known.length === 0) return { abstained: "No recent macro data" };
  return {
    score: combine(known.map(([name, value]) => lean(value, NORMS[name][0], NORMS[name][1]))),
    confidence: 0.3 + 0.08 * known.length,
    evidence: Object.fromEntries(known),
  };
});

export const macro: Analyst = {
  id: "macro",
  role: "Reads the economy: the VIX, the yield curve and unemployment",
  analyse: (_, market) => outlookOf(market),
};

import type { Earnings, Fundamentals, MacroPoint } from "@/server/trading/market/rows";
import type { Signal } from "@/server/trading/signal-names";

// What a plain analyst would read from the published rows. Each reading is positive when bullish, is about one in size,
// and is zero until there is enough history.

export type Readings = Record<Signal, number>;

const SURPRISE_HALF_LIFE_DAYS = 15;
const NEWS_DAYS = 5;

/** Distance from the usual value, with a soft cap at two spreads so that no outlier runs away with a price. */
function standardised(value: number, usual: number, spread: number): number {
  return 2 * Math.tanh((value - usual) / spread / 2);
}

/** How much a series has risen over its last `steps` values. */
function rise(series: readonly number[], steps: number): number {
  const latest = series.at(-1) ?? 0;
  return latest - (series.at(-1 - steps) ?? latest);
}

export function fundamentalReading(reports: readonly Fundamentals[], marketValue: number): number {
  const latest = reports.at(-1);
  const before = reports.at(-2);
  if (!(latest?.netIncome && latest.revenue && latest.equity && before?.netIncome && before.revenue)) return 0;
  const earningsYield = standardised(latest.netIncome / marketValue, 0.05, 0.015);
  const revenueGrowth = standardised(latest.revenue / before.revenue, 1.05, 0.12);
  const profitGrowth = standardised(latest.netIncome / before.netIncome, 1.05, 0.25);
  const returnOnEquity = standardised(latest.netIncome / latest.equity, 0.155, 0.045);
  return 0.68 * earningsYield + 0.46 * (revenueGrowth + profitGrowth + returnOnEquity);
}

/** `logPrices` are adjusted for splits and dividends. */
export function technicalReading(logPrices: readonly number[], volatility: number): number {
  if (logPrices.length <= 60) return 0;
  const mean = logPrices.slice(-50).reduce((sum, value) => sum + value) / 50;
  const aboveMean = standardised(logPrices.at(-1) ?? mean, mean, 4.5 * volatility);
  const momentum = (days: number): number => standardised(rise(logPrices, days), 0, 1.1 * Math.sqrt(days) * volatility);
  return 0.45 * (aboveMean + momentum(20) + momentum(60));
}

/** `sentiments` has an entry for each trading day, null where there was no story. */
export function sentimentReading(sentiments: readonly (number | null)[]): number {
  const recent = sentiments.slice(-NEWS_DAYS).filter((sentiment) => sentiment !== null);
  if (recent.length === 0) return 0;
  return 1.2 * standardised(recent.reduce((sum, value) => sum + value) / recent.length, 0, 0.3);
}

export function surpriseOf({ epsActual, epsEstimate }: Earnings): number {
  return epsActual === null || !epsEstimate ? 0 : epsActual / epsEstimate - 1;
}

export function earningsReading(surprise: number, tradingDaysSince: number): number {
  return 2.6 * standardised(surprise, 0, 0.08) * 0.5 ** (tradingDaysSince / SURPRISE_HALF_LIFE_DAYS);
}

/** Follows the macro series as they are published. */
export class MacroReader {
  private readonly history = new Map<string, number[]>();

  add({ series, value }: MacroPoint): void {
    const values = this.series(series);
    values.push(value);
    this.history.set(series, values);
  }

  reading(): number {
    const latest = (name: string): number => this.series(name).at(-1) ?? 0;
    const lowVix = -standardised(latest("vix"), 18, 6);
    const fallingVix = -standardised(rise(this.series("vix"), 20), 0, 5);
    const steepCurve = standardised(latest("ust_10y") - latest("ust_2y"), 1.1, 0.6);
    const fallingUnemployment = -standardised(rise(this.series("unemployment"), 3), 0, 0.4);
    return 0.55 * (lowVix + fallingVix + steepCurve + fallingUnemployment);
  }

  private series(name: string): number[] {
    return this.history.get(name) ?? [];
  }
}

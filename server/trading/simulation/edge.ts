import { HORIZON_DAYS } from "@/server/trading/market/events";
import type { Signal } from "@/server/trading/signal-names";
import type { Readings } from "./signals";

const CORRELATION_AT_EDGE_ONE = 0.4;

/** Momentum feeds on itself. A pull that is felt only near this size keeps a company from vanishing or outgrowing all. */
const RUNAWAY_LOG_RETURN = 4;

/**
 * Drift needed for each signal, against that of one that never changes under steady volatility. A signal that fades
 * within the five days needs more. Measured on 12 symbols over 20 years, and checked by the tests.
 */
const DRIFT_NEEDED: Readings = { fundamental: 1.15, technical: 1.17, sentiment: 1.35, macro: 1.14, earnings: 1.21 };

/** Turns readings into the next day's drift. It standardises on the past alone, so later days change nothing. */
export class PlantedEdge {
  private readonly strength: number;
  // The running moments start from a guess that is worth some observations.
  private count = 500;
  private sum = 0;
  private sumOfSquares: number;

  constructor(
    edge: number,
    private readonly signals: readonly Signal[],
  ) {
    const correlation = CORRELATION_AT_EDGE_ONE * edge;
    const needed = signals.reduce((sum, signal) => sum + DRIFT_NEEDED[signal], 0) / signals.length;
    this.strength = (needed * correlation) / Math.sqrt(HORIZON_DAYS * (1 - correlation ** 2));
    this.sumOfSquares = this.count * signals.length;
  }

  /** A company's drift, in units of its usual daily volatility. `excessReturn` is its log return so far, less the usual. */
  drift(readings: Readings, excessReturn: number): number {
    const combined = this.signals.reduce((sum, signal) => sum + readings[signal], 0);
    this.count += 1;
    this.sum += combined;
    this.sumOfSquares += combined ** 2;
    const mean = this.sum / this.count;
    const standardised = (combined - mean) / Math.sqrt(this.sumOfSquares / this.count - mean ** 2);
    return this.strength * (standardised - (excessReturn / RUNAWAY_LOG_RETURN) ** 3);
  }
}

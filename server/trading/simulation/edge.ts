import type { Readings, Signal } from "./signals";

const CORRELATION_AT_EDGE_ONE = 0.4;
const HORIZON_DAYS = 5;

/**
 * Drift needed for each signal, against that of one that never changes under steady volatility. A signal that fades
 * within the five days needs more. Measured on 12 symbols over 30 years, where the tests check it.
 */
const DRIFT_NEEDED: Readings = { fundamental: 1.15, technical: 1.2, sentiment: 1.4, macro: 1.2, earnings: 1.25 };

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

  /** A company's drift, in units of its usual daily volatility. */
  drift(readings: Readings): number {
    const combined = this.signals.reduce((sum, signal) => sum + readings[signal], 0);
    this.count += 1;
    this.sum += combined;
    this.sumOfSquares += combined ** 2;
    const mean = this.sum / this.count;
    return (this.strength * (combined - mean)) / Math.sqrt(this.sumOfSquares / this.count - mean ** 2);
  }
}

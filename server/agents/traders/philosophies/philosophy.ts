import type { MarketView } from "@/server/trading/market/market";

export interface Ranked {
  symbol: string;
  /** Higher is better. */
  score: number;
  /** The share of NAV to build it up to, if it is among the best. */
  target: number;
  thesis: string;
}

/** A way of investing, told twice: in words for a model, and as a screen for when there is none. */
export interface Philosophy {
  id: string;
  title: string;
  summary: string;
  personality: string;
  /** What the screen ranks by, to follow "ranked by". */
  measure: string;
  /** The screen cannot work on data without annual reports. */
  needsReports?: boolean;
  /** How many of the best it holds. A holding is sold once it is out of the best `keeps`. */
  holds: number;
  keeps: number;
  /** Leaves out what it cannot measure. */
  screen(market: MarketView, symbols: readonly string[]): Ranked[];
}

import { round } from "@/server/platform/numbers";
import type { Bar, Day } from "@/server/trading/market/rows";
import type { Random } from "./random";

/** Drift in proportion to volatility keeps the chance of a rise the same in every regime. */
export const DRIFT_PER_VOLATILITY = 0.015;
const OVERNIGHT_SHARE = 0.25;
const REVERSE_SPLIT_BELOW = 8;

interface ListingTerms {
  symbol: string;
  price: number;
  splitAbove: number;
  /** Dollars traded on an ordinary day. */
  turnover: number;
}

/** One day's move, in log returns. */
interface Move {
  volatility: number;
  /** In standard deviations. */
  shock: number;
  plantedDrift: number;
  /** A reaction to what was published before the open. */
  gap: number;
}

/** The price of one instrument, as traded. */
export class Listing {
  price: number;

  constructor(
    private readonly terms: ListingTerms,
    private readonly random: Random,
  ) {
    this.price = terms.price;
  }

  /** Splits the shares if the price has left its range, and gives the new shares per old. */
  splitIfDue(): number | null {
    const { splitAbove } = this.terms;
    if (this.price >= REVERSE_SPLIT_BELOW && this.price <= splitAbove) return null;
    const ratio = this.price > splitAbove ? this.random.pick([2, 2, 3, 4]) : 0.2;
    this.price /= ratio;
    return ratio;
  }

  trade(date: Day, { volatility, shock, plantedDrift, gap }: Move): Bar {
    const { random } = this;
    const change = volatility * (DRIFT_PER_VOLATILITY + shock) + plantedDrift;
    // The open lies on a random path between the two closes, so it says nothing about the rest of the day.
    const detour = volatility * Math.sqrt(OVERNIGHT_SHARE * (1 - OVERNIGHT_SHARE)) * random.normal();
    const open = this.price * Math.exp(gap + OVERNIGHT_SHARE * change + detour);
    const close = this.price * Math.exp(gap + change);
    const wick = (): number => Math.exp(0.4 * volatility * Math.abs(random.normal()));
    const activity = (0.75 + 20 * Math.abs(gap + change)) * Math.exp(0.25 * random.normal());
    this.price = close;
    return {
      date,
      symbol: this.terms.symbol,
      open: round(open, 2),
      high: round(Math.max(open, close) * wick(), 2),
      low: round(Math.min(open, close) / wick(), 2),
      close: round(close, 2),
      volume: Math.round((this.terms.turnover * activity) / close),
    };
  }
}

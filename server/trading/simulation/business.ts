import { round } from "@/server/platform/numbers";
import type { Day, Earnings, Fundamentals } from "@/server/trading/market/rows";
import type { Random } from "./random";

const USUAL_EARNINGS_YIELD = 0.05;
const PAYOUT_RATIO = 0.3;

/** A company's accounts. They follow its market value with a lag, since a price that followed them could be predicted. */
export class Business {
  /** The profit of an ordinary year. */
  private earningPower: number;
  private readonly margin: number;

  constructor(
    private readonly symbol: string,
    marketValue: number,
    private readonly random: Random,
  ) {
    this.earningPower = marketValue * USUAL_EARNINGS_YIELD;
    this.margin = random.between(0.06, 0.25);
  }

  annualReport(day: Day, marketValue: number, shares: number): Fundamentals {
    const { random } = this;
    const valuationGap = Math.log((marketValue * USUAL_EARNINGS_YIELD) / this.earningPower);
    this.earningPower *= Math.exp(0.04 + 0.2 * valuationGap);
    const fortune = random.normal();
    const netIncome = this.earningPower * Math.exp(0.12 * fortune + 0.08 * random.normal());
    const equity = (this.earningPower / 0.15) * Math.exp(0.25 * random.normal());
    return {
      knownAt: day,
      symbol: this.symbol,
      fiscalYear: Number(day.slice(0, 4)) - 1,
      revenue: Math.round((this.earningPower / this.margin) * Math.exp(0.05 * fortune)),
      netIncome: Math.round(netIncome),
      epsDiluted: round(netIncome / shares, 2),
      sharesDiluted: Math.round(shares),
      operatingCashFlow: Math.round(netIncome * random.between(1.1, 1.5)),
      totalAssets: Math.round(equity * random.between(2, 2.4)),
      equity: Math.round(equity),
    };
  }

  /** Released before the open. */
  quarterlyEarnings(day: Day, shares: number): Earnings {
    const epsEstimate = Math.max(0.05, round(this.earningPower / 4 / shares, 2));
    const epsActual = round(epsEstimate * (1 + 0.08 * this.random.normal()), 2);
    return { knownAt: day, date: day, symbol: this.symbol, epsEstimate, epsActual };
  }

  quarterlyDividend(shares: number, price: number): number {
    return round(Math.min((PAYOUT_RATIO * this.earningPower) / 4 / shares, 0.01 * price), 2);
  }
}

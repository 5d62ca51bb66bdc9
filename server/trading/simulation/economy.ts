import { round } from "@/server/platform/numbers";
import { addDays } from "@/server/trading/market/calendar";
import type { Day, MacroPoint } from "@/server/trading/market/rows";
import type { Random } from "./random";

/** A regime sets how much prices move and where the macro series head. It never sets the direction of prices. */
const REGIMES = {
  calm: { turbulence: 0.8, meanDays: 160, unemployment: 4, next: ["choppy"] },
  choppy: { turbulence: 1.15, meanDays: 80, unemployment: 6, next: ["calm", "calm", "crisis"] },
  crisis: { turbulence: 2.1, meanDays: 35, unemployment: 12, next: ["choppy"] },
} as const;

const MONTHLY_RELEASE_DAY = "10";

/** The state of the economy, a day at a time. */
export class Economy {
  /** Today's volatility as a multiple of the usual. */
  turbulence = 1;
  private regime: keyof typeof REGIMES = "calm";
  private fear = 0;
  private fedFunds = 2.5;
  private longYield = 3.5;
  private termPremium = 0;
  private cpi = 200;
  private unemployment = 5;
  private lastRelease = "";

  constructor(private readonly random: Random) {}

  /** What can be read at the open of `day`: the last close's daily series and, once a month, last month's figures. */
  publish(day: Day, previousDay: Day): MacroPoint[] {
    const point = (date: Day, series: string, value: number, decimals: number): MacroPoint => ({
      knownAt: day,
      date,
      series,
      value: round(value, decimals),
    });
    const shortYield = 0.6 * this.fedFunds + 0.4 * this.longYield - 0.4 - this.termPremium;
    const points = [
      point(previousDay, "vix", Math.max(9, 17.5 * this.turbulence * Math.exp(this.fear)), 2),
      point(previousDay, "ust_10y", this.longYield, 2),
      point(previousDay, "ust_2y", Math.max(0.05, shortYield), 2),
      point(previousDay, "fed_funds", this.fedFunds, 2),
    ];
    const month = day.slice(0, 7);
    if (month === this.lastRelease || day.slice(8) < MONTHLY_RELEASE_DAY) return points;
    this.lastRelease = month;
    this.passMonth();
    const lastMonth = `${addDays(`${month}-01`, -1).slice(0, 7)}-01`;
    return [...points, point(lastMonth, "cpi", this.cpi, 3), point(lastMonth, "unemployment", this.unemployment, 1)];
  }

  /** `marketShock` is the day's market move in standard deviations: fear rises when prices fall. */
  passDay(marketShock: number): void {
    const { random } = this;
    const regime = REGIMES[this.regime];
    if (random.chance(1 / regime.meanDays)) this.regime = random.pick(regime.next);
    this.turbulence += 0.1 * (regime.turbulence - this.turbulence);
    this.fear = 0.93 * this.fear - 0.04 * marketShock + 0.03 * random.normal();
    this.longYield = Math.max(0.3, this.longYield + 0.004 * (3.5 - this.longYield) + 0.04 * random.normal());
    this.termPremium = 0.98 * this.termPremium + 0.05 * random.normal();
  }

  private passMonth(): void {
    const { random } = this;
    const pull = 0.07 * (REGIMES[this.regime].unemployment - this.unemployment);
    this.unemployment = Math.max(2.5, this.unemployment + pull + 0.1 * random.normal());
    this.cpi *= 1.002 + 0.002 * random.normal();
    const gap = Math.max(0.25, 7.5 - this.unemployment) - this.fedFunds;
    if (Math.abs(gap) >= 0.5) this.fedFunds += 0.25 * Math.sign(gap);
  }
}

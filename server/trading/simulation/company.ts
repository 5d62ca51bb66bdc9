import type { Day, Fundamentals, Instrument, MarketData } from "@/server/trading/market/rows";
import { Business } from "./business";
import type { PlantedEdge } from "./edge";
import { DRIFT_PER_VOLATILITY, Listing } from "./listing";
import { Newsroom } from "./newsroom";
import type { Random } from "./random";
import { earningsReading, fundamentalReading, sentimentReading, surpriseOf, technicalReading } from "./signals";

/** The price moves this share of an earnings surprise at the open. */
const SURPRISE_REACTION = 0.35;

/** What all companies share on one day. */
export interface Session {
  day: Day;
  previousDay: Day;
  /** False while history is built up before the first bar. */
  listed: boolean;
  turbulence: number;
  macroReading: number;
  marketShock: number;
  sectorShocks: ReadonlyMap<string | null, number>;
}

/** A fictional company: it publishes before the open, trades, and its readings at the close set tomorrow's drift. */
export class Company {
  private readonly listing: Listing;
  private readonly business: Business;
  private readonly newsroom: Newsroom;
  private readonly volatility: number;
  private readonly reportingDay: string;
  private readonly paysDividends: boolean;
  private readonly reports: Fundamentals[] = [];
  private readonly logPrices = [0];
  private readonly sentiments: (number | null)[] = [];
  private shares: number;
  private surprise = 0;
  private daysSinceEarnings = 0;
  private lastShock = 0;
  private hasTraded = false;
  /** The planted part of the next day's return, in units of the usual volatility. */
  drift = 0;

  constructor(
    readonly instrument: Instrument,
    private readonly edge: PlantedEdge,
    private readonly random: Random,
  ) {
    const { symbol } = instrument;
    const price = random.between(30, 180);
    const marketValue = random.between(10e9, 120e9);
    this.shares = marketValue / price;
    this.volatility = random.between(0.011, 0.017);
    this.reportingDay = String(Math.floor(random.between(10, 26)));
    this.paysDividends = random.chance(0.75);
    this.listing = new Listing({ symbol, price, splitAbove: 300, turnover: 0.006 * marketValue }, random);
    this.business = new Business(symbol, marketValue, random);
    this.newsroom = new Newsroom(instrument, random);
  }

  passDay(session: Session, out: MarketData): void {
    const gap = this.publish(session, out);
    if (this.hasTraded) this.takeCorporateActions(session, out);
    this.trade(session, gap, out);
    const readings = {
      fundamental: fundamentalReading(this.reports, this.listing.price * this.shares),
      technical: technicalReading(this.logPrices, this.volatility),
      sentiment: sentimentReading(this.sentiments),
      macro: session.macroReading,
      earnings: earningsReading(this.surprise, this.daysSinceEarnings),
    };
    const usualReturn = DRIFT_PER_VOLATILITY * this.volatility * this.logPrices.length;
    this.drift = this.edge.drift(readings, (this.logPrices.at(-1) ?? 0) - usualReturn);
  }

  /** The month, from 1 to 12, if this is its first session on or after the company's reporting day. Else NaN. */
  private reportingMonth({ day, previousDay }: Session): number {
    const due = day.slice(0, 8) + this.reportingDay;
    return previousDay < due && due <= day ? Number(day.slice(5, 7)) : Number.NaN;
  }

  /** Gives the price's reaction at the open. */
  private publish(session: Session, out: MarketData): number {
    const story = this.newsroom.publish(session.day, session.previousDay, this.lastShock);
    this.sentiments.push(story?.sentiment ?? null);
    if (story && session.listed) out.news.push(story);

    const month = this.reportingMonth(session);
    if (month === 2) {
      const report = this.business.annualReport(session.day, this.listing.price * this.shares, this.shares);
      this.reports.push(report);
      out.fundamentals.push(report);
    }
    this.daysSinceEarnings += 1;
    if (month % 3 !== 1) return 0;
    const release = this.business.quarterlyEarnings(session.day, this.shares);
    out.earnings.push(release);
    this.surprise = surpriseOf(release);
    this.daysSinceEarnings = 0;
    return SURPRISE_REACTION * this.surprise;
  }

  /** Splits wait for a day with nothing else on it, so that no figure is in doubt between old and new shares. */
  private takeCorporateActions(session: Session, out: MarketData): void {
    const action = { date: session.day, symbol: this.instrument.symbol };
    const month = this.reportingMonth(session);
    if (Number.isNaN(month)) {
      const ratio = this.listing.splitIfDue();
      if (ratio === null) return;
      this.shares *= ratio;
      out.actions.push({ ...action, type: "split", value: ratio });
    } else if (this.paysDividends && month % 3 === 0) {
      const cash = this.business.quarterlyDividend(this.shares, this.listing.price);
      this.listing.price -= cash;
      if (cash > 0) out.actions.push({ ...action, type: "dividend", value: cash });
    }
  }

  private trade(session: Session, gap: number, out: MarketData): void {
    const sectorShock = session.sectorShocks.get(this.instrument.sector) ?? 0;
    // The squares of the weights add up to one.
    this.lastShock = 0.6 * session.marketShock + 0.36 * sectorShock + Math.sqrt(0.5104) * this.random.normal();
    const before = this.listing.price;
    const bar = this.listing.trade(session.day, {
      volatility: this.volatility * session.turbulence,
      shock: this.lastShock,
      plantedDrift: this.volatility * this.drift,
      gap,
    });
    this.logPrices.push((this.logPrices.at(-1) ?? 0) + Math.log(this.listing.price / before));
    if (session.listed) out.bars.push(bar);
    this.hasTraded = session.listed;
  }
}

import { mean } from "simple-statistics";
import type { StateReader } from "@/server/mesh/projection";
import { memoize } from "@/server/platform/memoize";
import { addDays } from "./calendar";
import {
  type Bar,
  BENCHMARK,
  type CorporateAction,
  type Day,
  type Earnings,
  type Fundamentals,
  type Instrument,
  type MacroPoint,
  type MarketData,
  type NewsItem,
} from "./rows";
import { countThrough, type Known, SeriesIndex } from "./series";
import { tape } from "./tape";

/** Instruments with no sector share one, so that missing data never loosens the sector limit. */
const NO_SECTOR = "Unclassified";

export interface AdjustedBar extends Bar {
  /** Shares that one share from the start of the data has become. Prices times this show no jump at a split. */
  splitFactor: number;
  /** The change in value since the bar before. */
  change: number;
  /** Its day's place among all trading days, which lines instruments up with each other. */
  session: number;
}

/** All that an agent may know on one day, after its close. */
export interface MarketView {
  day: Day;
  /** How many trading days there have been, with this one. */
  session: number;
  /** The last `count` trading days, up to and including this one. */
  sessions(count: number): Day[];
  /** The benchmark's change on each of the last `count` trading days. */
  benchmarkChanges(count: number): number[];
  /** An instrument's change on each of the last `count` trading days, which is 0 on a day without a bar. */
  changes(symbol: string, count: number): number[];
  sector(symbol: string): string;
  bars(symbol: string): Known<AdjustedBar>;
  fundamentals(symbol: string): Known<Fundamentals>;
  earnings(symbol: string): Known<Earnings>;
  news(symbol: string): Known<NewsItem>;
  macro(series: string): Known<MacroPoint>;
  actions(symbol: string): Known<CorporateAction>;
}

/** What became known of one instrument since the trading day before. */
export interface Happenings {
  bar: AdjustedBar | undefined;
  earnings: Earnings[];
  news: NewsItem[];
  actions: CorporateAction[];
}

export function splitFactorOf(actions: readonly CorporateAction[]): number {
  return actions.reduce((factor, { type, value }) => (type === "split" ? factor * value : factor), 1);
}

const bySymbol = ({ symbol }: { symbol: string }): string => symbol;
const byDate = ({ date }: { date: Day }): Day => date;
const byKnownAt = ({ knownAt }: { knownAt: Day }): Day => knownAt;

/** A data set, indexed for point-in-time access. Feeds and brokers hold this; agents get only a `MarketView`. */
export class Market {
  /** The days on which anything traded. */
  readonly sessions: readonly Day[];
  /** The last day that has bars. On a live desk, today follows it. */
  readonly lastClosed: Day;
  /** The instruments that can be traded. */
  readonly symbols: readonly string[];
  private readonly instruments: Map<string, Instrument>;
  private readonly bars: SeriesIndex<AdjustedBar>;
  private readonly fundamentals: SeriesIndex<Fundamentals>;
  private readonly earnings: SeriesIndex<Earnings>;
  private readonly news: SeriesIndex<NewsItem>;
  private readonly macro: SeriesIndex<MacroPoint>;
  private readonly actions: SeriesIndex<CorporateAction>;
  private readonly benchmarkChanges: number[];

  /** `today` is a live desk's trading day, which has no bars until it is over. */
  constructor(data: MarketData, today?: Day) {
    const days = new Set(data.bars.map(byDate));
    this.lastClosed = data.bars.at(-1)?.date ?? "";
    this.sessions = [...(today ? days.add(today) : days)];
    this.instruments = new Map(data.instruments.map((instrument) => [instrument.symbol, instrument]));
    this.symbols = [...this.instruments.keys()].filter((symbol) => symbol !== BENCHMARK).sort();
    this.fundamentals = new SeriesIndex(data.fundamentals, bySymbol, byKnownAt);
    this.earnings = new SeriesIndex(data.earnings, bySymbol, byKnownAt);
    this.news = new SeriesIndex(data.news, bySymbol, byKnownAt);
    this.macro = new SeriesIndex(data.macro, ({ series }) => series, byKnownAt);
    this.actions = new SeriesIndex(data.actions, bySymbol, byDate);
    const bars = this.adjust(data.bars);
    this.bars = new SeriesIndex(bars, bySymbol, byDate);
    const basket = this.instruments.has(BENCHMARK) ? bars.filter(({ symbol }) => symbol === BENCHMARK) : bars;
    const byDay = new SeriesIndex(basket, byDate, byDate);
    this.benchmarkChanges = this.sessions.map((day) => {
      const changes = byDay
        .asOf(day, day)
        .from(0)
        .map(({ change }) => change);
      return changes.length > 0 ? mean(changes) : 0;
    });
  }

  get benchmarkName(): string {
    return this.instruments.has(BENCHMARK) ? BENCHMARK : "an equal-weighted basket of all the instruments";
  }

  nameOf(symbol: string): string {
    return this.instruments.get(symbol)?.name ?? symbol;
  }

  asOf(day: Day): MarketView {
    const known = countThrough(this.sessions, day);
    return {
      day,
      session: known,
      sessions: (count) => this.sessions.slice(Math.max(0, known - count), known),
      benchmarkChanges: (count) => this.benchmarkChanges.slice(Math.max(0, known - count), known),
      changes: (symbol, count) => this.changesOf(symbol).slice(Math.max(0, known - count), known),
      sector: (symbol) => this.instruments.get(symbol)?.sector ?? NO_SECTOR,
      bars: (symbol) => this.bars.asOf(symbol, day),
      fundamentals: (symbol) => this.fundamentals.asOf(symbol, day),
      earnings: (symbol) => this.earnings.asOf(symbol, day),
      news: (symbol) => this.news.asOf(symbol, day),
      macro: (series) => this.macro.asOf(series, day),
      actions: (symbol) => this.actions.asOf(symbol, day),
    };
  }

  sessionAfter(day: Day): Day | undefined {
    return this.sessions[countThrough(this.sessions, day)];
  }

  sessionBefore(session: Day, back = 1): Day | undefined {
    return this.sessions[countThrough(this.sessions, session) - 1 - back];
  }

  happenings(symbol: string, session: Day): Happenings {
    const before = this.sessionBefore(session) ?? addDays(session, -1);
    return {
      bar: this.bars.between(symbol, before, session)[0],
      earnings: this.earnings.between(symbol, before, session),
      news: this.news.between(symbol, before, session),
      actions: this.actions.between(symbol, before, session),
    };
  }

  private readonly changesOf = memoize((symbol: string) => {
    const changes = this.sessions.map(() => 0);
    for (const { session, change } of this.bars.asOf(symbol, this.lastClosed).from(0)) changes[session - 1] = change;
    return changes;
  });

  private adjust(bars: readonly Bar[]): AdjustedBar[] {
    const previous = new Map<string, AdjustedBar>();
    return bars.map(({ date, symbol, open, high, low, close, volume }) => {
      const before = previous.get(symbol);
      const splits = this.actions.between(symbol, before?.date ?? "", date);
      const splitFactor = (before?.splitFactor ?? 1) * splitFactorOf(splits);
      const change = before ? (close * splitFactor) / (before.close * before.splitFactor) - 1 : 0;
      const session = countThrough(this.sessions, date);
      const bar = { date, symbol, open, high, low, close, volume, splitFactor, change, session };
      previous.set(symbol, bar);
      return bar;
    });
  }
}

/** The market as of a desk's clock. */
export type MarketAccess = (state: StateReader) => MarketView;

export function pointInTime(market: Market): MarketAccess {
  let view = market.asOf("");
  return (state) => {
    const { date } = state.read(tape);
    if (view.day !== date) view = market.asOf(date);
    return view;
  };
}

/** A calendar date as `YYYY-MM-DD`. These sort as text and belong to no time zone. */
export type Day = string;

export const TRADING_DAYS_A_YEAR = 252;

export const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] as const;

export interface Instrument {
  symbol: string;
  name: string;
  sector: string | null;
}

/** Prices are as traded on the day: a split listed in the corporate actions shows as a jump. */
export interface Bar {
  date: Day;
  symbol: string;
  open: number;
  high: number;
  low: number;
  close: number;
  volume: number | null;
}

interface Published {
  /** The first date at whose open the row may be used. */
  knownAt: Day;
}

/** One fiscal year, in dollars. */
export interface Fundamentals extends Published {
  symbol: string;
  fiscalYear: number;
  revenue: number | null;
  netIncome: number | null;
  epsDiluted: number | null;
  sharesDiluted: number | null;
  operatingCashFlow: number | null;
  totalAssets: number | null;
  equity: number | null;
}

export interface Earnings extends Published {
  date: Day;
  symbol: string;
  epsEstimate: number | null;
  epsActual: number | null;
}

export interface MacroPoint extends Published {
  date: Day;
  series: string;
  value: number;
}

export interface NewsItem extends Published {
  date: Day;
  symbol: string;
  source: string;
  /** From -1 to 1. */
  sentiment: number;
  /** How many texts the sentiment is the mean of. */
  count: number | null;
  headline: string | null;
  url: string | null;
}

export interface CorporateAction {
  /** The ex-date. */
  date: Day;
  symbol: string;
  type: "split" | "dividend";
  /** New shares per old share, or cash per share. */
  value: number;
}

/** Every list is sorted by `knownAt` (bars and actions by `date`), with ties in an order that the file's own order does not affect. */
export interface MarketData {
  /** One for each symbol that has bars. */
  instruments: Instrument[];
  bars: Bar[];
  fundamentals: Fundamentals[];
  earnings: Earnings[];
  macro: MacroPoint[];
  news: NewsItem[];
  actions: CorporateAction[];
}

/** When the data has it, this is the benchmark and is not traded. */
export const BENCHMARK = "SPY";

/** A data set with nothing but prices. */
export function barsOnly(bars: Bar[]): MarketData {
  const symbols = [...new Set(bars.map(({ symbol }) => symbol))].sort();
  const instruments = symbols.map((symbol) => ({ symbol, name: symbol, sector: null }));
  return { instruments, bars, fundamentals: [], earnings: [], macro: [], news: [], actions: [] };
}

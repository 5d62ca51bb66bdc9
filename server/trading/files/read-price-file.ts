import { median } from "simple-statistics";
import { CountersignError, required } from "@/server/platform/errors";
import type { Bar, Day } from "@/server/trading/market/rows";
import { looksLikeSplit } from "@/server/trading/market/split-jump";
import { type BarOptions, readBars, type SkippedRow, type TimedBar } from "./read-bars";
import { loadFile, quoted, refusal, type SourceFile } from "./source-file";
import { parseSymbol, SYMBOL_RULE } from "./text";

/** The symbol of bars when neither the file nor the caller names one. */
const UNNAMED = "";
const GAPS_SAMPLED = 10_000;

/** Each unit with the fewest seconds that count as one. Weekends make daily gaps of several days, which stay `1d`. */
const UNITS = [
  { unit: "mo", seconds: 2_629_800, least: 27 * 86_400 },
  { unit: "w", seconds: 604_800, least: 6 * 86_400 },
  { unit: "d", seconds: Number.POSITIVE_INFINITY, least: 22 * 3600 },
  { unit: "h", seconds: 3600, least: 3600 },
  { unit: "m", seconds: 60, least: 60 },
];

export interface PriceFileOptions extends BarOptions {
  /** Names the bars of a file with one symbol or none, and picks from a file with several. */
  symbol?: string;
}

interface PossibleSplit {
  line: number;
  date: Day;
  /** New shares per old. */
  ratio: number;
}

export interface PriceFile {
  name: string;
  /** Empty when neither the file nor the options name one. The bars then have an empty symbol. */
  symbols: string[];
  /** The usual spacing, such as `5m`, `1d` or `1mo`. Null with one bar. */
  interval: string | null;
  /** Oldest first, and at least one. */
  bars: TimedBar[];
  skipped: SkippedRow[];
  /** Overnight jumps of about a common split ratio. The bars are left as they are. */
  possibleSplits: PossibleSplit[];
}

export interface PriceFileSummary extends Pick<PriceFile, "symbols" | "interval" | "possibleSplits"> {
  file: string;
  rows: number;
  skipped: number;
  firstDate: Day;
  lastDate: Day;
  firstClose: number;
  lastClose: number;
  skippedRows: SkippedRow[];
}

/** Reads prices as a vendor exports them, or refuses the file with the line and the cause. */
export async function readPriceFile(source: string | SourceFile, options: PriceFileOptions = {}): Promise<PriceFile> {
  const wanted = options.symbol === undefined ? undefined : parseSymbol(options.symbol);
  if (wanted === null) {
    throw new CountersignError("invalid", `${quoted(options.symbol ?? "")} is not a symbol. ${SYMBOL_RULE}`);
  }
  const file = await loadFile(source);
  const { bars: all, skipped } = readBars(file, UNNAMED, options);
  const bars = wanted === undefined ? all : withSymbol(file, all, wanted);

  const gapsSeconds: number[] = [];
  const possibleSplits: PossibleSplit[] = [];
  const latest = new Map<string, TimedBar>();
  for (const bar of bars) {
    const previous = latest.get(bar.row.symbol);
    latest.set(bar.row.symbol, bar);
    if (!previous) continue;
    if (gapsSeconds.length < GAPS_SAMPLED) gapsSeconds.push((bar.time - previous.time) / 1000);
    const ratio = overnightSplit(previous.row, bar.row);
    if (ratio !== null) possibleSplits.push({ line: bar.line, date: bar.row.date, ratio });
  }
  const symbols = [...latest.keys()].filter((symbol) => symbol !== UNNAMED).sort();
  return { name: file.name, symbols, interval: intervalOf(gapsSeconds), bars, skipped, possibleSplits };
}

export function summarise({ name, symbols, interval, bars, skipped, possibleSplits }: PriceFile): PriceFileSummary {
  const first = required(bars.at(0), "first bar").row;
  const last = required(bars.at(-1), "last bar").row;
  return {
    file: name,
    rows: bars.length,
    skipped: skipped.length,
    firstDate: first.date,
    lastDate: last.date,
    firstClose: first.close,
    lastClose: last.close,
    symbols,
    interval,
    skippedRows: skipped,
    possibleSplits,
  };
}

function overnightSplit(previous: Bar, bar: Bar): number | null {
  return previous.date === bar.date ? null : looksLikeSplit(previous.close, bar.open);
}

function withSymbol(file: SourceFile, bars: TimedBar[], symbol: string): TimedBar[] {
  if (bars.every(({ row }) => row.symbol === bars[0]?.row.symbol)) {
    for (const { row } of bars) row.symbol = symbol;
    return bars;
  }
  const picked = bars.filter(({ row }) => row.symbol === symbol);
  if (picked.length === 0) throw refusal(file.name, null, `the file has several symbols, and ${symbol} is not one.`);
  return picked;
}

function intervalOf(gapsSeconds: number[]): string | null {
  if (gapsSeconds.length === 0) return null;
  const gap = median(gapsSeconds);
  const fit = UNITS.find(({ least }) => gap >= least);
  return fit ? `${Math.max(1, Math.round(gap / fit.seconds))}${fit.unit}` : `${gap}s`;
}

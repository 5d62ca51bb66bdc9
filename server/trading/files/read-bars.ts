import { ROW_ORDER } from "@/server/trading/market/row-order";
import type { Bar } from "@/server/trading/market/rows";
import { BAR_SHAPE, type BarColumn } from "./bar-columns";
import { isBlank } from "./numbers";
import { RowReader } from "./row-reader";
import { refusal, type SourceFile } from "./source-file";
import { Table, type TableOptions } from "./table";
import { parseSymbol } from "./text";
import { type Numbered, sortedUnique } from "./unique-rows";

const PRICES = ["open", "high", "low", "close"] as const;

/** Vendors adjust prices in floating point, which can leave a close this far outside the day's range. */
const ROUNDING_NOISE = 1e-9;

export interface BarOptions extends TableOptions<BarColumn> {
  /** Skip and list impossible bars instead of refusing the file. */
  skipImpossible?: boolean;
}

export interface TimedBar extends Numbered<Bar> {
  /** Epoch milliseconds. */
  time: number;
}

export interface SkippedRow {
  line: number;
  reason: string;
}

function impossibility(bar: Bar): string | null {
  for (const name of PRICES) {
    if (bar[name] <= 0) return `${name} ${bar[name]} is not above zero`;
  }
  if (bar.low > bar.high) return `low ${bar.low} is above high ${bar.high}`;
  for (const name of ["close", "open"] as const) {
    if (bar[name] > bar.high * (1 + ROUNDING_NOISE)) return `${name} ${bar[name]} is above high ${bar.high}`;
    if (bar[name] < bar.low * (1 - ROUNDING_NOISE)) return `${name} ${bar[name]} is below low ${bar.low}`;
  }
  return bar.volume !== null && bar.volume < 0 ? `volume ${bar.volume} is negative` : null;
}

/** Null where a column names the symbols. yfinance names its one symbol in a row under the header. */
function soleSymbol(table: Table<BarColumn>, fallback: string | null): string | null {
  const { positions } = table.header;
  if (positions.symbol !== undefined) return null;
  const tickerRow = table.subheadings.find((cells) => cells.some((cell) => cell.toLowerCase() === "ticker"));
  const symbol = parseSymbol(tickerRow?.[positions.close ?? -1] ?? "") ?? fallback;
  if (symbol === null) throw refusal(table.file.name, table.header.line, 'the column "symbol" is missing.');
  return symbol;
}

/** Indices and currencies carry a volume of 0 throughout. That means none is known, not that nothing could fill. */
function forgetAbsentVolumes(bars: readonly TimedBar[]): void {
  const traded = new Set<string>();
  for (const { row } of bars) if (row.volume) traded.add(row.symbol);
  for (const { row } of bars) if (!traded.has(row.symbol)) row.volume = null;
}

/** The bars of a file, by date, symbol and time. With no `fallbackSymbol`, the file must name its symbols. */
export function readBars(
  file: SourceFile,
  fallbackSymbol: string | null,
  options: BarOptions | null,
): { bars: TimedBar[]; skipped: SkippedRow[] } {
  const table = new Table(file, BAR_SHAPE, options);
  const symbol = soleSymbol(table, fallbackSymbol);
  const reader = new RowReader(table);
  const bars: TimedBar[] = [];
  const skipped: SkippedRow[] = [];
  reader.forEachRow(() => {
    const { line } = reader;
    const { day, time } = reader.stamp("date", reader.cell("time").replace(/^(\d\d?)(\d\d)(\d\d)$/, "$1:$2:$3"));
    if (PRICES.every((name) => isBlank(reader.cell(name)))) {
      skipped.push({ line, reason: "no prices" });
      return;
    }
    const row: Bar = {
      date: day,
      symbol: symbol ?? reader.symbol("symbol"),
      open: reader.number("open"),
      high: reader.number("high"),
      low: reader.number("low"),
      close: reader.number("close"),
      volume: reader.optionalNumber("volume"),
    };
    const reason = impossibility(row);
    if (reason === null) bars.push({ line, time, row });
    else if (options?.skipImpossible) skipped.push({ line, reason });
    else throw reader.refusal(`${reason}, which is impossible. Correct the row.`, "--skip-impossible");
  });
  if (bars.length === 0) throw refusal(file.name, null, "the file has no usable bars.");
  forgetAbsentVolumes(bars);
  const inOrder = (a: TimedBar, b: TimedBar): number => ROW_ORDER.bars(a.row, b.row) || a.time - b.time;
  const describe = ({ row }: TimedBar): string => `the bar${row.symbol && ` of ${row.symbol}`} for ${row.date}`;
  return { bars: sortedUnique(file.name, bars, inOrder, describe), skipped };
}

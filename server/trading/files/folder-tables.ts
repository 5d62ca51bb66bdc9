import { addDays } from "@/server/trading/market/calendar";
import type { Day, MarketData } from "@/server/trading/market/rows";
import { SYMBOL_ALIASES } from "./bar-columns";
import type { Column } from "./header";
import type { RowReader } from "./row-reader";
import { quoted } from "./source-file";

export type OptionalList = Exclude<keyof MarketData, "bars">;
export type RowOf<List extends keyof MarketData> = MarketData[List][number];

interface FolderTable<Row> {
  columns: Record<string, Column>;
  read(reader: RowReader<string>): Row;
  /** Names the fact that a row states, for the message about two rows that disagree. */
  describe(row: Row): string;
}

const DATE: Column = { kind: "date" };
const NUMBER: Column = { kind: "number" };
const TEXT: Column = { kind: "text" };
const SYMBOL: Column = { kind: "text", aliases: SYMBOL_ALIASES };
const optional = (column: Column): Column => ({ ...column, optional: true });

/** Refuses a row that would be known before it happened. With a time of day, it counts from the next day. */
function knownAt(reader: RowReader<string>, ...eventColumns: string[]): Day {
  const { day, timed } = reader.stamp("known_at");
  for (const name of eventColumns) {
    if (reader.cell(name) !== "" && day < reader.day(name)) {
      throw reader.refusal(`known_at ${day} is before ${name} ${reader.day(name)}, so agents would see the future.`);
    }
  }
  return timed ? addDays(day, 1) : day;
}

function numberWithin(reader: RowReader<string>, name: string, least: number, most: number): number {
  const value = reader.number(name);
  if (value < least || value > most) throw reader.refusal(`${name} ${value} is not between ${least} and ${most}.`);
  return value;
}

function webAddress(reader: RowReader<string>): string | null {
  const url = reader.optionalText("url", 2000);
  if (url === null || /^https?:\/\//i.test(url)) return url;
  throw reader.refusal(`url ${quoted(url)} does not start with http:// or https://.`);
}

/** The files of a data folder besides bars.csv. Each is called after its list. */
export const FOLDER_TABLES: { [List in OptionalList]: FolderTable<RowOf<List>> } = {
  instruments: {
    columns: { symbol: SYMBOL, name: { ...TEXT, aliases: ["company", "security"] }, sector: optional(TEXT) },
    read: (reader) => ({
      symbol: reader.symbol("symbol"),
      name: reader.optionalText("name", 120) ?? reader.symbol("symbol"),
      sector: reader.optionalText("sector", 60),
    }),
    describe: (row) => row.symbol,
  },
  fundamentals: {
    columns: {
      known_at: DATE,
      symbol: SYMBOL,
      fiscal_year: { ...NUMBER, aliases: ["year", "fy"] },
      period_end: optional(DATE),
      filed: optional(DATE),
      revenue: NUMBER,
      net_income: NUMBER,
      eps_diluted: optional(NUMBER),
      shares_diluted: optional(NUMBER),
      operating_cash_flow: optional(NUMBER),
      total_assets: optional(NUMBER),
      equity: optional(NUMBER),
    },
    read: (reader) => ({
      knownAt: knownAt(reader, "period_end", "filed"),
      symbol: reader.symbol("symbol"),
      fiscalYear: numberWithin(reader, "fiscal_year", 1800, 2200),
      revenue: reader.optionalNumber("revenue"),
      netIncome: reader.optionalNumber("net_income"),
      epsDiluted: reader.optionalNumber("eps_diluted"),
      sharesDiluted: reader.optionalNumber("shares_diluted"),
      operatingCashFlow: reader.optionalNumber("operating_cash_flow"),
      totalAssets: reader.optionalNumber("total_assets"),
      equity: reader.optionalNumber("equity"),
    }),
    describe: (row) => `fiscal year ${row.fiscalYear} of ${row.symbol}`,
  },
  earnings: {
    columns: {
      known_at: DATE,
      date: DATE,
      symbol: SYMBOL,
      timing: optional(TEXT),
      eps_estimate: NUMBER,
      eps_actual: NUMBER,
    },
    read: (reader) => {
      const row = {
        knownAt: knownAt(reader, "date"),
        date: reader.day("date"),
        symbol: reader.symbol("symbol"),
        epsEstimate: reader.optionalNumber("eps_estimate"),
        epsActual: reader.optionalNumber("eps_actual"),
      };
      if (row.knownAt > row.date || !/^post/i.test(reader.cell("timing"))) return row;
      throw reader.refusal(`a release after the close of ${row.date} needs a later known_at than that day's open.`);
    },
    describe: (row) => `the release of ${row.symbol} on ${row.date}`,
  },
  macro: {
    columns: { known_at: DATE, date: DATE, series: TEXT, value: NUMBER },
    read: (reader) => ({
      knownAt: knownAt(reader, "date"),
      date: reader.day("date"),
      series: reader.keyword("series"),
      value: reader.number("value"),
    }),
    describe: (row) => `${row.series} for ${row.date}`,
  },
  news: {
    columns: {
      known_at: DATE,
      date: DATE,
      symbol: SYMBOL,
      source: optional(TEXT),
      sentiment: NUMBER,
      count: optional(NUMBER),
      headline: { ...optional(TEXT), aliases: ["title"] },
      url: { ...optional(TEXT), aliases: ["link"] },
    },
    read: (reader) => ({
      knownAt: knownAt(reader, "date"),
      date: reader.day("date"),
      symbol: reader.symbol("symbol"),
      source: reader.optionalText("source", 60)?.toLowerCase() ?? "news",
      sentiment: numberWithin(reader, "sentiment", -1, 1),
      count: reader.optionalNumber("count") === null ? null : numberWithin(reader, "count", 0, 1e9),
      headline: reader.optionalText("headline", 300),
      url: webAddress(reader),
    }),
    describe: (row) => `the news of ${row.symbol} on ${row.date}`,
  },
  actions: {
    columns: { date: { ...DATE, aliases: ["exdate"] }, symbol: SYMBOL, type: TEXT, value: NUMBER },
    read: (reader) => {
      const type = reader.keyword("type");
      if (type !== "split" && type !== "dividend")
        throw reader.refusal(`type ${quoted(type)} is not split or dividend.`);
      const value = reader.number("value");
      if (value <= 0) throw reader.refusal(`the value ${value} of a ${type} is not above zero.`);
      return { date: reader.day("date"), symbol: reader.symbol("symbol"), type, value };
    },
    describe: (row) => `the ${row.type} of ${row.symbol} on ${row.date}`,
  },
};

import { date, doublePrecision, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, int8 } from "./columns";

export interface ImportedSeries {
  symbol: string;
  interval: string;
  bars: number;
  firstDate: string;
  lastDate: string;
}

/** One row for each file that added bars. */
export const imports = pgTable("imports", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  file: text().notNull(),
  /** What it added. */
  series: json().$type<ImportedSeries[]>().notNull(),
  importedAt: instant().notNull().defaultNow(),
});

export const barColumns = () => ({
  time: int8().notNull(),
  open: doublePrecision().notNull(),
  high: doublePrecision().notNull(),
  low: doublePrecision().notNull(),
  close: doublePrecision().notNull(),
  volume: doublePrecision(),
  date: date().notNull(),
  symbol: text().notNull(),
});

/** Only ever added to, so the bars up to one import never change. */
export const importedBars = pgTable(
  "imported_bars",
  { ...barColumns(), interval: text().notNull(), importId: integer().notNull() },
  (table) => [primaryKey({ columns: [table.symbol, table.interval, table.time] })],
);

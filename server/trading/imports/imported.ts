import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type ImportedSeries, imports } from "@/db/schema/imports";
import { CountersignError } from "@/server/platform/errors";
import { ROW_ORDER } from "@/server/trading/market/row-order";
import { type Bar, barsOnly, type MarketData } from "@/server/trading/market/rows";
import { givesDays } from "./intervals";

export interface StoredSeries extends ImportedSeries {
  /** The last import that added to it. */
  through: number;
}

/** Some symbols as they stood after one import. Later imports leave it as it is. */
interface ImportedSet {
  symbols: string[];
  through: number;
}

export async function storedSeries(db: Database): Promise<StoredSeries[]> {
  const all = new Map<string, StoredSeries>();
  for (const { id, series } of await db.select().from(imports).orderBy(imports.id)) {
    for (const added of series) {
      const key = `${added.symbol} ${added.interval}`;
      const before = all.get(key) ?? { ...added, bars: 0 };
      const [firstDate = "", , , lastDate = ""] = [
        before.firstDate,
        before.lastDate,
        added.firstDate,
        added.lastDate,
      ].sort();
      all.set(key, {
        ...added,
        through: id,
        bars: before.bars + added.bars,
        firstDate,
        lastDate,
      });
    }
  }
  return [...all].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, series]) => series);
}

/** With no symbols, it takes all that a desk can run on. */
export async function importedSet(db: Database, wanted: readonly string[]): Promise<ImportedSet> {
  const stored = await storedSeries(db);
  const usable = stored.filter(
    ({ symbol, interval }) => givesDays(interval) && (wanted.length === 0 || wanted.includes(symbol)),
  );
  const symbols = [...new Set(usable.map(({ symbol }) => symbol))];
  const missing = wanted.find((symbol) => !symbols.includes(symbol));
  if (missing || symbols.length === 0) {
    const coarse = stored.find(({ symbol }) => symbol === missing);
    const cause = coarse
      ? `${missing} was imported in bars of ${coarse.interval}, and a desk needs daily or finer ones`
      : `No daily or intraday bars${missing ? ` of ${missing}` : ""} have been imported`;
    throw new CountersignError("invalid", `${cause}. Import them in Settings, or with countersign import.`);
  }
  return { symbols, through: Math.max(...usable.map(({ through }) => through)) };
}

/** Intraday bars roll up into days. A day stored in several intervals takes the daily bar, or else the widest cover. */
export async function importedData(db: Database, { symbols, through }: ImportedSet): Promise<MarketData> {
  const intervals = new Set((await storedSeries(db)).map(({ interval }) => interval).filter(givesDays));
  const [...bars] = await db.execute<Pick<Bar, keyof Bar>>(sql`
    select distinct on (symbol, date) date::text, symbol,
      (array_agg(open order by time))[1] as open, max(high) as high, min(low) as low,
      (array_agg(close order by time desc))[1] as close, sum(volume order by time) as volume
    from imported_bars kept
    where symbol in ${symbols} and interval in ${[...intervals]} and import_id <= ${through}
    group by symbol, kept.date, interval
    order by symbol, date, interval = '1d' desc, max(time) - min(time) desc, interval`);
  return barsOnly(bars.sort(ROW_ORDER.bars));
}

import { parse } from "node:path";
import { eq, sql } from "drizzle-orm";
import { integer, pgTable } from "drizzle-orm/pg-core";
import { copyBatches } from "@/db/bulk";
import type { Transaction } from "@/db/client";
import { barColumns, type ImportedSeries, imports } from "@/db/schema/imports";
import { required } from "@/server/platform/errors";
import { formatCount } from "@/server/platform/figures";
import type { PriceFile } from "@/server/trading/files/read-price-file";
import { refusal } from "@/server/trading/files/source-file";
import { cleanText, parseSymbol } from "@/server/trading/files/text";
import { isIntraday } from "./intervals";

/** Small enough that the text for COPY is collected young, and adds little to the reader's peak memory. */
const COPY_ROWS = 200;
const CONFLICTS_NAMED = 3;

const incoming = pgTable("incoming_bars", { ...barColumns(), line: integer().notNull() });

/** Yahoo names its files AAPL.csv or BTC-USD.csv. A name such as prices.csv or HistoricalData_17.csv is no symbol. */
export function symbolInName(file: string): string | null {
  const { name } = parse(file);
  return /^\^?(?=.*[A-Z])[A-Z\d]{1,8}([-.=][A-Z]{1,4})?$/.test(name) ? parseSymbol(name) : null;
}

async function stage(tx: Transaction, { name, symbols, bars }: PriceFile, interval: string): Promise<void> {
  const named = symbols.length > 0 ? "" : symbolInName(name);
  if (named === null) throw refusal(name, null, "the file does not say which symbol it holds. Name it with --symbol.");
  await tx.execute(sql`
    create temporary table ${incoming} as
    select time, open, high, low, close, volume, date, symbol, 0 as line from imported_bars with no data`);
  // Vendors stamp the same daily bar with midnight, the open or the close.
  const keepsTime = isIntraday(interval);
  function* batches(): Iterable<(typeof incoming.$inferInsert)[]> {
    for (let start = 0; start < bars.length; start += COPY_ROWS) {
      yield bars.slice(start, start + COPY_ROWS).map(({ line, time, row }) => {
        const { date, symbol, open, high, low, close, volume } = row;
        return {
          line,
          time: keepsTime ? time : Date.parse(date),
          date,
          symbol: named || symbol,
          open,
          high,
          low,
          close,
          volume,
        };
      });
    }
  }
  await copyBatches(tx, incoming, batches());
}

async function refuseConflicts(tx: Transaction, file: string, interval: string): Promise<void> {
  const conflicts = await tx.execute<{ line: number; total: number; words: string }>(sql`
    select given.line, count(*) over ()::int as total,
      format('%s on %s has %s %s, but %s was imported from %s', given.symbol, given.date, field.name, field.given, field.kept, imports.file) as words
    from ${incoming} given
    join imported_bars kept on (kept.symbol, kept.interval, kept.time) = (given.symbol, ${interval}, given.time)
    join imports on imports.id = kept.import_id
    cross join lateral (
      select * from (values ('close', given.close, kept.close), ('open', given.open, kept.open), ('high', given.high, kept.high),
        ('low', given.low, kept.low), ('volume', given.volume, kept.volume)) fields (name, given, kept)
      where fields.given <> fields.kept limit 1) field
    order by given.line limit ${CONFLICTS_NAMED}`);
  const [first, ...rest] = conflicts;
  if (!first) return;
  const others = rest.map(({ line, words }) => ` Line ${line}: ${words}.`).join("");
  const advice = "Stored bars never change: remove these rows, or import the file under another --symbol.";
  throw refusal(
    file,
    first.line,
    `${first.words}.${others} In all, ${formatCount(first.total, "bar")} would conflict. ${advice}`,
  );
}

/** Adds the bars that are new, and says what they were. One that differs from a stored bar refuses the file. */
export async function storeBars(tx: Transaction, file: PriceFile): Promise<ImportedSeries[]> {
  const interval = file.interval ?? "1d";
  // Imports take turns, so that their ids are in the order of their commits.
  await tx.execute(sql`lock table ${imports} in exclusive mode`);
  await stage(tx, file, interval);
  await refuseConflicts(tx, file.name, interval);

  const row = { file: cleanText(parse(file.name).base, 120), series: [] };
  const { id } = required((await tx.insert(imports).values(row).returning())[0], "import");
  const [...series] = await tx.execute<Pick<ImportedSeries, keyof ImportedSeries>>(sql`
    with added as (
      insert into imported_bars (time, open, high, low, close, volume, date, symbol, interval, import_id)
      select time, open, high, low, close, volume, date, symbol, ${interval}, ${id} from ${incoming} given
      where not exists (
        select from imported_bars kept where (kept.symbol, kept.interval, kept.time) = (given.symbol, ${interval}, given.time))
      returning symbol, interval, date)
    select symbol, interval, count(*)::int as bars, min(date)::text as "firstDate", max(date)::text as "lastDate"
    from added group by symbol, interval order by symbol`);
  await tx.execute(sql`drop table ${incoming}`);
  if (series.length > 0) await tx.update(imports).set({ series }).where(eq(imports.id, id));
  else await tx.delete(imports).where(eq(imports.id, id));
  return series;
}

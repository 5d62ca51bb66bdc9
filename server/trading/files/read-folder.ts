import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { ROW_ORDER } from "@/server/trading/market/row-order";
import type { Bar, Instrument, MarketData } from "@/server/trading/market/rows";
import { FOLDER_TABLES, type OptionalList, type RowOf } from "./folder-tables";
import { readBars } from "./read-bars";
import { RowReader } from "./row-reader";
import { loadFile, refusal, type SourceFile, unreadablePath } from "./source-file";
import { Table } from "./table";
import { type Numbered, sortedUnique } from "./unique-rows";

/** Reads a whole data folder, or refuses it with the file, the line and the cause. */
export async function readDataFolder(dir: string): Promise<MarketData> {
  const names = await readdir(dir).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOTDIR") throw unreadablePath(dir, error);
    throw refusal(dir, null, "this is a file. Give the folder that holds bars.csv.");
  });
  const load = async (list: keyof MarketData): Promise<SourceFile | null> => {
    const [name, twin] = names.filter((candidate) => candidate.toLowerCase() === `${list}.csv`);
    if (twin !== undefined) throw refusal(dir, null, `the folder has both ${name} and ${twin}. Keep one of them.`);
    return name === undefined ? null : loadFile(join(dir, name));
  };

  const barsFile = await load("bars");
  if (!barsFile) throw refusal(dir, null, "the folder has no bars.csv.");
  const bars = readDailyBars(barsFile);
  const symbols = new Set(bars.map((bar) => bar.symbol));
  const read = async <List extends OptionalList>(list: List): Promise<RowOf<List>[]> => {
    const file = await load(list);
    return file ? readList(list, file).filter((row) => !("symbol" in row) || symbols.has(row.symbol)) : [];
  };

  return {
    instruments: instrumentsFor(symbols, await read("instruments")),
    bars,
    fundamentals: await read("fundamentals"),
    earnings: await read("earnings"),
    macro: await read("macro"),
    news: await read("news"),
    actions: await read("actions"),
  };
}

/** Limits add up by sector, so a sector typed in two letter cases gets one spelling. */
function instrumentsFor(symbols: ReadonlySet<string>, listed: readonly Instrument[]): Instrument[] {
  const names = new Map(listed.map((instrument) => [instrument.symbol, instrument]));
  const spellings = new Map(listed.toReversed().map(({ sector }) => [sector?.toLowerCase(), sector]));
  return [...symbols].sort().map((symbol) => {
    const { name = symbol, sector = null } = names.get(symbol) ?? {};
    return { symbol, name, sector: spellings.get(sector?.toLowerCase()) ?? null };
  });
}

function readDailyBars(file: SourceFile): Bar[] {
  return readBars(file, null, null).bars.map(({ row, line }, index, all) => {
    const previous = all[index - 1];
    if (!previous || ROW_ORDER.bars(previous.row, row) !== 0) return row;
    const cause = `${row.symbol} has another bar for ${row.date} on line ${previous.line}. A data folder holds daily bars.`;
    throw refusal(file.name, line, cause);
  });
}

function readList<List extends OptionalList>(list: List, file: SourceFile): RowOf<List>[] {
  const { columns, read, describe } = FOLDER_TABLES[list];
  const reader = new RowReader(new Table(file, { columns }, null));
  const entries: Numbered<RowOf<List>>[] = [];
  reader.forEachRow(() => entries.push({ line: reader.line, row: read(reader) }));
  const compare = ROW_ORDER[list];
  const unique = sortedUnique(
    file.name,
    entries,
    (a, b) => compare(a.row, b.row),
    ({ row }) => describe(row),
  );
  return unique.map(({ row }) => row);
}

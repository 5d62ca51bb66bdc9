import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { ROW_ORDER } from "@/server/trading/market/row-order";
import type { Bar, MarketData } from "@/server/trading/market/rows";
import { loadFile, refusal, type SourceFile, unreadablePath } from "./csv";
import { FOLDER_TABLES, type OptionalList, type RowOf } from "./folder-tables";
import { readBars } from "./read-bars";
import { RowReader } from "./row-reader";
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

  const listed = new Map((await read("instruments")).map((instrument) => [instrument.symbol, instrument]));
  return {
    instruments: [...symbols].sort().map((symbol) => listed.get(symbol) ?? { symbol, name: symbol, sector: null }),
    bars,
    fundamentals: await read("fundamentals"),
    earnings: await read("earnings"),
    macro: await read("macro"),
    news: await read("news"),
    actions: await read("actions"),
  };
}

function readDailyBars(file: SourceFile): Bar[] {
  return readBars(file, null).bars.map(({ row, line }, index, all) => {
    const previous = all[index - 1];
    if (!previous || ROW_ORDER.bars(previous.row, row) !== 0) return row;
    const cause = `${row.symbol} has another bar for ${row.date} on line ${previous.line}. A data folder holds daily bars.`;
    throw refusal(file.name, line, cause);
  });
}

function readList<List extends OptionalList>(list: List, file: SourceFile): RowOf<List>[] {
  const { columns, read, describe } = FOLDER_TABLES[list];
  const reader = new RowReader(new Table(file, { columns }));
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

import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { CountersignError, messageOf } from "@/server/platform/errors";
import type { MarketData } from "@/server/trading/market/rows";
import type { RowOf } from "./folder-tables";

const FIELDS: { [List in keyof MarketData]: (keyof RowOf<List> & string)[] } = {
  instruments: ["symbol", "name", "sector"],
  fundamentals: [
    "knownAt",
    "symbol",
    "fiscalYear",
    "revenue",
    "netIncome",
    "epsDiluted",
    "sharesDiluted",
    "operatingCashFlow",
    "totalAssets",
    "equity",
  ],
  earnings: ["knownAt", "date", "symbol", "epsEstimate", "epsActual"],
  macro: ["knownAt", "date", "series", "value"],
  news: ["knownAt", "date", "symbol", "source", "sentiment", "count", "headline", "url"],
  actions: ["date", "symbol", "type", "value"],
  // Last, so that a folder that lacks some of its files also lacks this one, and is refused.
  bars: ["date", "symbol", "open", "high", "low", "close", "volume"],
};

const CHUNK_ROWS = 10_000;
const LISTS = Object.keys(FIELDS) as (keyof MarketData)[];

/** Writes a data folder. Data files that are already there are replaced only with `overwrite`. */
export async function writeDataFolder(dir: string, data: MarketData, overwrite = false): Promise<void> {
  const unwritable = (error: unknown): never => {
    throw new CountersignError("invalid", `${dir}: cannot be written (${messageOf(error)}).`);
  };
  await mkdir(dir, { recursive: true }).catch(unwritable);
  const names = await readdir(dir).catch(unwritable);
  const existing = names.filter((name) => LISTS.some((list) => name.toLowerCase() === `${list}.csv`));
  if (existing.length > 0 && !overwrite) {
    const advice = "Choose another folder, or replace the data with --force.";
    throw new CountersignError("invalid", `${dir} already holds ${existing.join(", ")}. ${advice}`);
  }
  await Promise.all(existing.map((name) => rm(join(dir, name)))).catch(unwritable);
  for (const list of LISTS) {
    await writeFile(join(dir, `${list}.csv`), csvChunks(data[list], FIELDS[list])).catch(unwritable);
  }
}

function* csvChunks(rows: readonly object[], columns: string[]): Generator<string> {
  yield stringify([columns.map((field) => field.replace(/[A-Z]/g, "_$&").toLowerCase())]);
  for (let from = 0; from < rows.length; from += CHUNK_ROWS) {
    yield stringify(rows.slice(from, from + CHUNK_ROWS), { columns });
  }
}

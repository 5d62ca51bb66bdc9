import { isCountersignError } from "@/server/platform/errors";
import { BAR_SHAPE, type BarColumn } from "@/server/trading/files/bar-columns";
import { type Header, likeliestHeader } from "@/server/trading/files/header";
import {
  type PriceFile,
  type PriceFileOptions,
  type PriceFileSummary,
  readPriceFile,
  summarise,
} from "@/server/trading/files/read-price-file";
import { loadFile, type SourceFile } from "@/server/trading/files/source-file";
import { cleanText } from "@/server/trading/files/text";
import type { Bar, Day } from "@/server/trading/market/rows";
import { symbolInName } from "./store-bars";

const SAMPLE_BARS = 5;
const MAX_REMARKS = 10;
const MAX_HEADINGS = 100;

interface Reading extends PriceFileSummary {
  sample: (Bar & { line: number })[];
  /** The daily closes of the first symbol. */
  chart: { days: Day[]; closes: number[] };
}

/** A file that is refused still shows its headings, so that the mapping can be corrected. */
export interface Preview extends Pick<Header<BarColumn>, "headings" | "positions"> {
  reading: Reading | null;
  problem: string | null;
}

function readingOf(file: PriceFile): Reading {
  const summary = summarise(file);
  const charted = file.symbols[0] ?? "";
  const closes = new Map<Day, number>();
  for (const { row } of file.bars) if (row.symbol === charted) closes.set(row.date, row.close);
  return {
    ...summary,
    symbols: file.symbols.length > 0 ? file.symbols : [symbolInName(file.name) ?? []].flat(),
    skippedRows: summary.skippedRows.slice(0, MAX_REMARKS),
    possibleSplits: summary.possibleSplits.slice(0, MAX_REMARKS),
    sample: file.bars.slice(0, SAMPLE_BARS).map(({ line, row }) => ({ ...row, line })),
    chart: { days: [...closes.keys()], closes: [...closes.values()] },
  };
}

export async function previewPrices(file: SourceFile, options: PriceFileOptions): Promise<Preview> {
  const header = likeliestHeader(await loadFile(file), BAR_SHAPE, options.columns ?? {});
  const headings = header.headings.slice(0, MAX_HEADINGS).map((heading) => cleanText(heading, 60));
  const mapping = { headings, positions: header.positions };
  try {
    return { ...mapping, reading: readingOf(await readPriceFile(file, options)), problem: null };
  } catch (error) {
    if (!isCountersignError(error)) throw error;
    return { ...mapping, reading: null, problem: error.message };
  }
}

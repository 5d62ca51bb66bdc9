import { isDeepStrictEqual } from "node:util";
import type { Compare } from "@/server/trading/market/row-order";
import { refusal } from "./source-file";

export interface Numbered<Row> {
  line: number;
  row: Row;
}

/** Sorts the entries and drops exact repeats. Two that state one fact with different values are refused. */
export function sortedUnique<Entry extends Numbered<unknown>>(
  fileName: string,
  entries: Entry[],
  compare: Compare<Entry>,
  describe: (entry: Entry) => string,
): Entry[] {
  return entries.sort(compare).filter((entry, index) => {
    const previous = entries[index - 1];
    if (!previous || compare(previous, entry) !== 0) return true;
    if (isDeepStrictEqual(previous.row, entry.row)) return false;
    const cause = `${describe(entry)} is also on line ${previous.line}, with other values. Keep one of the two.`;
    throw refusal(fileName, entry.line, cause);
  });
}

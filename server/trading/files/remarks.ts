import type { PriceFileSummary } from "./read-price-file";

/** What a person should know of a file that was read, a line each. */
export function remarksOn({ skippedRows, possibleSplits }: PriceFileSummary): { splits: string[]; skips: string[] } {
  return {
    splits: possibleSplits.map(({ line, date, ratio }) => {
      const terms = ratio > 1 ? `${ratio}-for-1` : `1-for-${Math.round(1 / ratio)}`;
      return `line ${line}: the jump on ${date} looks like a ${terms} split. If it is one, use adjusted prices, or list it in a data folder's actions.csv.`;
    }),
    skips: skippedRows.map(({ line, reason }) => `line ${line} is skipped: ${reason}`),
  };
}

import type { MarketData } from "./rows";

export type Compare<Row> = (a: Row, b: Row) => number;

/** Compares field by field and by code unit, so that no locale has a say. Null comes first. */
function by<Row>(...fields: (keyof Row)[]): Compare<Row> {
  return (a, b) => {
    for (const field of fields) {
      const left = a[field] ?? null;
      const right = b[field] ?? null;
      if (left === right) continue;
      return left === null || (right !== null && left < right) ? -1 : 1;
    }
    return 0;
  };
}

/** The order of each list. Two rows that compare equal state the same fact, so only one of them may be kept. */
export const ROW_ORDER: { [List in keyof MarketData]: Compare<MarketData[List][number]> } = {
  instruments: by("symbol"),
  bars: by("date", "symbol"),
  fundamentals: by("knownAt", "symbol", "fiscalYear"),
  earnings: by("knownAt", "date", "symbol"),
  macro: by("knownAt", "date", "series"),
  news: by("knownAt", "date", "symbol", "source", "headline", "url", "sentiment", "count"),
  actions: by("date", "symbol", "type"),
};

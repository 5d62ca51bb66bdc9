import { maxIndex, minIndex, range } from "d3";

/** The indexes worth drawing in so many columns: both ends, and each column's lowest and highest, so no spike is lost. */
export function downsample(values: readonly number[], columns: number): number[] {
  if (values.length <= 2 * columns) return range(values.length);
  const kept = new Set([0, values.length - 1]);
  for (const column of range(columns)) {
    const start = Math.floor((column * values.length) / columns);
    const slice = values.slice(start, Math.floor(((column + 1) * values.length) / columns));
    kept.add(start + minIndex(slice)).add(start + maxIndex(slice));
  }
  return [...kept].sort((a, b) => a - b);
}

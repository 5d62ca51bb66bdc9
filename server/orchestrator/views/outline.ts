/** A series of up to twice this many points is kept whole. */
export const MAX_COLUMNS = 192;

/** A place on the x axis, the value to outline, and any others that go with it. */
export type Point = [x: number, value: number, ...others: number[]];

/** What a chart needs of a series of any length: both ends, and each column's lowest and highest, so no spike is lost. */
export interface Outline {
  count: number;
  /** Points to a column. */
  width: number;
  ends: Point[];
  columns: [low: Point, high: Point][];
}

export const NO_OUTLINE: Outline = { count: 0, width: 1, ends: [], columns: [] };

type Column = Outline["columns"][number];

function joined([low, high]: Column, [laterLow, laterHigh]: Column = [low, high]): Column {
  return [laterLow[1] < low[1] ? laterLow : low, laterHigh[1] >= high[1] ? laterHigh : high];
}

/** The points follow those that it has. However a series is split between calls, its outline is the same. */
export function extended(outline: Outline, points: readonly Point[]): Outline {
  let { count, width, ends } = outline;
  let columns = [...outline.columns];
  for (const point of points) {
    if (count === MAX_COLUMNS * width) {
      columns = columns.flatMap((column, index, all) => (index % 2 === 0 ? [joined(column, all[index + 1])] : []));
      width *= 2;
    }
    const index = Math.floor(count++ / width);
    columns[index] = joined(columns[index] ?? [point, point], [point, point]);
    ends = [ends[0] ?? point, point];
  }
  return { count, width, ends, columns };
}

export function pointsOf({ ends, columns }: Outline): Point[] {
  return [...new Map([...ends, ...columns.flat()].map((point) => [point[0], point])).values()].sort(
    ([a], [b]) => a - b,
  );
}

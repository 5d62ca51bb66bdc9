import type { Day } from "./rows";

/** How many of the sorted `days` are on or before `day`. */
export function countThrough(days: readonly Day[], day: Day): number {
  let low = 0;
  let high = days.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((days[middle] as Day) <= day) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The rows of a series that are known so far. Later ones are out of reach. */
export class Known<Row> {
  readonly #rows: readonly Row[];

  constructor(
    rows: readonly Row[],
    readonly length: number,
    /** The same from day to day, so that what is worked out from the rows can be kept under it. */
    readonly identity: object = {},
  ) {
    this.#rows = rows;
  }

  /** The newest row, or the one `back` rows before it. */
  latest(back = 0): Row | undefined {
    return back < 0 ? undefined : this.#rows[this.length - 1 - back];
  }

  /** The rows from index `start` on, oldest first. */
  from(start: number): Row[] {
    return this.#rows.slice(Math.max(0, start), this.length);
  }

  last(count: number): Row[] {
    return this.from(this.length - count);
  }
}

interface Group<Row> {
  rows: Row[];
  days: Day[];
  /** How many were known on the day last asked about, which is mostly the next answer too. */
  known: number;
  identity: object;
}

/** Rows grouped by a key, each group in the order in which its rows became known. */
export class SeriesIndex<Row> {
  private readonly groups = new Map<string, Group<Row>>();

  constructor(rows: readonly Row[], keyOf: (row: Row) => string, knownOn: (row: Row) => Day) {
    for (const row of rows) {
      const group = this.groups.getOrInsertComputed(keyOf(row), () => ({ rows: [], days: [], known: 0, identity: {} }));
      group.rows.push(row);
      group.days.push(knownOn(row));
    }
  }

  asOf(key: string, day: Day): Known<Row> {
    const group = this.groups.get(key);
    if (!group) return new Known([], 0);
    const { rows, days, known, identity } = group;
    const isUnchanged =
      (known === 0 || (days[known - 1] as Day) <= day) && (known === days.length || (days[known] as Day) > day);
    if (!isUnchanged) group.known = countThrough(days, day);
    return new Known(rows, group.known, identity);
  }

  /** The rows that became known after one day, up to and including another. */
  between(key: string, after: Day, through: Day): Row[] {
    return this.asOf(key, through).from(this.asOf(key, after).length);
  }
}

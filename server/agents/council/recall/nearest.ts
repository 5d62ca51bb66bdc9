const LEAF_SIZE = 48;

type Point = readonly number[];

export interface Neighbour {
  /** Points are numbered in the order in which they were added. */
  index: number;
  /** Squared. */
  distance: number;
}

/** A leaf until it is split. It knows the box around its points, which lets a search pass it by. */
class Cell {
  readonly low: number[] = [];
  readonly high: number[] = [];
  indexes: number[] = [];
  /** The leaf's points end to end, so that a scan stays in the processor's cache. */
  coordinates: number[] = [];
  split: { axis: number; at: number; below: Cell; above: Cell } | null = null;

  add(point: Point, index: number): void {
    point.forEach((value, axis) => {
      this.low[axis] = Math.min(value, this.low[axis] ?? value);
      this.high[axis] = Math.max(value, this.high[axis] ?? value);
    });
    if (this.split) {
      const { axis, at, below, above } = this.split;
      ((point[axis] as number) < at ? below : above).add(point, index);
      return;
    }
    this.indexes.push(index);
    this.coordinates.push(...point);
    if (this.indexes.length >= LEAF_SIZE) this.divide();
  }

  /** No point of the cell is closer than this. */
  distanceTo(target: Point): number {
    let sum = 0;
    for (let axis = 0; axis < target.length; axis++) {
      const value = target[axis] as number;
      const gap = Math.max((this.low[axis] as number) - value, value - (this.high[axis] as number), 0);
      sum += gap * gap;
    }
    return sum;
  }

  /** Halves the widest axis. Identical points stay together. */
  private divide(): void {
    const { low, high, indexes, coordinates } = this;
    const widths = high.map((value, axis) => value - (low[axis] as number));
    const axis = widths.indexOf(Math.max(...widths));
    if (widths[axis] === 0) return;
    this.split = {
      axis,
      at: ((low[axis] as number) + (high[axis] as number)) / 2,
      below: new Cell(),
      above: new Cell(),
    };
    this.indexes = [];
    this.coordinates = [];
    for (const [place, index] of indexes.entries())
      this.add(coordinates.slice(place * low.length, (place + 1) * low.length), index);
  }
}

/**
 * A k-d tree that grows a point at a time. The search is exact and a tie goes to the later point, so the answer
 * does not depend on the tree's shape.
 */
export class NearestIndex {
  size = 0;
  private readonly root = new Cell();

  add(point: Point): void {
    this.root.add(point, this.size++);
  }

  /** Closest first. */
  nearest(target: Point, count: number): Neighbour[] {
    const best: Neighbour[] = [];
    let reach = Infinity;

    function visit({ split, indexes, coordinates }: Cell): void {
      if (split) {
        const { below, above } = split;
        const toBelow = below.distanceTo(target);
        const toAbove = above.distanceTo(target);
        if (Math.min(toBelow, toAbove) <= reach) visit(toBelow < toAbove ? below : above);
        if (Math.max(toBelow, toAbove) <= reach) visit(toBelow < toAbove ? above : below);
        return;
      }
      for (let place = indexes.length - 1; place >= 0; place--) {
        let distance = 0;
        for (let axis = 0; axis < target.length; axis++) {
          const gap = (target[axis] as number) - (coordinates[place * target.length + axis] as number);
          distance += gap * gap;
        }
        if (distance > reach) continue;
        insertSorted(best, { index: indexes[place] as number, distance }, count);
        if (best.length === count) reach = (best[count - 1] as Neighbour).distance;
      }
    }
    visit(this.root);
    return best;
  }
}

function insertSorted(best: Neighbour[], found: Neighbour, count: number): void {
  let place = best.length;
  while (place > 0) {
    const other = best[place - 1] as Neighbour;
    if (other.distance < found.distance || (other.distance === found.distance && other.index > found.index)) break;
    if (place < count) best[place] = other;
    place--;
  }
  if (place < count) best[place] = found;
}

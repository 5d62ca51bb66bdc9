const LEAF_SIZE = 32;

type Point = readonly number[];

/** A leaf until it is split. Points are named by their index, and a later point has a higher one. */
interface Cell {
  members: number[];
  split: { axis: number; at: number; below: Cell; above: Cell } | null;
}

export interface Neighbour {
  index: number;
  distance: number;
}

/**
 * A k-d tree that grows a point at a time. The search is exact and a tie goes to the later point, so the answer
 * does not depend on the tree's shape.
 */
export class NearestIndex {
  private readonly points: Point[] = [];
  private readonly root: Cell = { members: [], split: null };

  get size(): number {
    return this.points.length;
  }

  add(point: Point): void {
    let cell = this.root;
    while (cell.split) cell = (point[cell.split.axis] as number) < cell.split.at ? cell.split.below : cell.split.above;
    cell.members.push(this.points.push(point) - 1);
    if (cell.members.length % LEAF_SIZE === 0) this.divide(cell);
  }

  /** Closest first. Distances are squared. */
  nearest(target: Point, count: number): Neighbour[] {
    const best: Neighbour[] = [];
    const reach = (): number => (best.length < count ? Infinity : (best[count - 1] as Neighbour).distance);

    const visit = ({ members, split }: Cell): void => {
      if (split) {
        const gap = (target[split.axis] as number) - split.at;
        visit(gap < 0 ? split.below : split.above);
        if (gap * gap <= reach()) visit(gap < 0 ? split.above : split.below);
        return;
      }
      for (let member = members.length - 1; member >= 0; member--) {
        const index = members[member] as number;
        const distance = squaredDistance(target, this.points[index] as Point);
        if (distance <= reach()) insertSorted(best, { index, distance }, count);
      }
    };
    visit(this.root);
    return best;
  }

  /** Splits along the widest axis, at the middle of its range. Identical points stay together. */
  private divide(cell: Cell): void {
    const coordinate = (index: number, axis: number): number => this.points[index]?.[axis] as number;
    const ranges = (this.points[0] as Point).map((_, axis) => {
      const values = cell.members.slice(-LEAF_SIZE).map((index) => coordinate(index, axis));
      return { axis, low: Math.min(...values), high: Math.max(...values) };
    });
    const { axis, low, high } = ranges.reduce((a, b) => (b.high - b.low > a.high - a.low ? b : a));
    if (low === high) return;
    const at = (low + high) / 2;
    const side = (isBelow: boolean): Cell => ({
      members: cell.members.filter((index) => coordinate(index, axis) < at === isBelow),
      split: null,
    });
    cell.split = { axis, at, below: side(true), above: side(false) };
    cell.members = [];
  }
}

function squaredDistance(a: Point, b: Point): number {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) {
    const gap = (a[axis] as number) - (b[axis] as number);
    sum += gap * gap;
  }
  return sum;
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

const LEAF_SIZE = 128;

type Point = readonly number[];

/** A leaf until it is split. It knows the box around its points, which lets a search pass it by. */
class Cell {
  /** Each axis's lowest value, and then its highest. */
  readonly box: number[];
  indexes: number[] = [];
  /** The leaf's points end to end, so that a scan stays in the processor's cache. */
  coordinates: number[] = [];
  split: { axis: number; at: number; below: Cell; above: Cell } | null = null;

  constructor(private readonly axes: number) {
    this.box = Array.from({ length: 2 * axes }, (_, place) => (place % 2 ? -Infinity : Infinity));
  }

  add(point: Point, index: number): void {
    const { box, split } = this;
    for (let axis = 0; axis < this.axes; axis++) {
      const value = point[axis] as number;
      box[2 * axis] = Math.min(value, box[2 * axis] as number);
      box[2 * axis + 1] = Math.max(value, box[2 * axis + 1] as number);
    }
    if (split) {
      ((point[split.axis] as number) < split.at ? split.below : split.above).add(point, index);
      return;
    }
    this.indexes.push(index);
    this.coordinates.push(...point);
    if (this.indexes.length >= LEAF_SIZE) this.divide();
  }

  /** No point of the cell is closer than this, squared. */
  distanceTo(target: Float64Array): number {
    const { box } = this;
    let sum = 0;
    for (let axis = 0; axis < this.axes; axis++) {
      const value = target[axis] as number;
      const under = (box[2 * axis] as number) - value;
      const over = value - (box[2 * axis + 1] as number);
      // Twice the gap, or zero inside the box, with no branch to mispredict.
      const gaps = under + Math.abs(under) + (over + Math.abs(over));
      sum += gaps * gaps;
    }
    return sum / 4;
  }

  /** Halves the widest axis. Identical points stay together. */
  private divide(): void {
    const { axes, box, indexes, coordinates } = this;
    const widths = Array.from({ length: axes }, (_, axis) => (box[2 * axis + 1] as number) - (box[2 * axis] as number));
    const axis = widths.indexOf(Math.max(...widths));
    if (widths[axis] === 0) return;
    const at = ((box[2 * axis] as number) + (box[2 * axis + 1] as number)) / 2;
    this.split = { axis, at, below: new Cell(axes), above: new Cell(axes) };
    this.indexes = [];
    this.coordinates = [];
    for (const [place, index] of indexes.entries())
      this.add(coordinates.slice(place * axes, (place + 1) * axes), index);
  }
}

/** The closest points so far, in order. It is kept between searches, so that one allocates nothing. */
class Search {
  readonly target: Float64Array;
  readonly indexes: Int32Array;
  private readonly distances: Float64Array;

  constructor(axes: number, count: number) {
    this.target = new Float64Array(axes);
    this.indexes = new Int32Array(count);
    this.distances = new Float64Array(count);
  }

  run(root: Cell, target: Point): void {
    this.target.set(target);
    this.distances.fill(Infinity);
    this.visit(root);
  }

  private get reach(): number {
    return this.distances[this.distances.length - 1] as number;
  }

  private visit(cell: Cell): void {
    if (!cell.split) {
      this.scan(cell);
      return;
    }
    const { below, above } = cell.split;
    const toBelow = below.distanceTo(this.target);
    const toAbove = above.distanceTo(this.target);
    const isBelowNearer = toBelow < toAbove;
    if ((isBelowNearer ? toBelow : toAbove) <= this.reach) this.visit(isBelowNearer ? below : above);
    if ((isBelowNearer ? toAbove : toBelow) <= this.reach) this.visit(isBelowNearer ? above : below);
  }

  private scan(leaf: Cell): void {
    const { target, distances, indexes } = this;
    const { coordinates } = leaf;
    const last = distances.length - 1;
    for (let point = leaf.indexes.length - 1; point >= 0; point--) {
      let distance = 0;
      for (let axis = 0; axis < target.length; axis++) {
        const gap = (target[axis] as number) - (coordinates[point * target.length + axis] as number);
        distance += gap * gap;
      }
      if (distance > (distances[last] as number)) continue;
      const index = leaf.indexes[point] as number;
      if (distance === distances[last] && index < (indexes[last] as number)) continue;
      let place = last;
      for (; place > 0; place--) {
        const other = distances[place - 1] as number;
        if (other < distance || (other === distance && (indexes[place - 1] as number) > index)) break;
        distances[place] = other;
        indexes[place] = indexes[place - 1] as number;
      }
      distances[place] = distance;
      indexes[place] = index;
    }
  }
}

/**
 * A k-d tree that grows a point at a time. The search is exact and a tie goes to the later point, so the answer
 * does not depend on the tree's shape.
 */
export class NearestIndex {
  size = 0;
  private readonly root: Cell;
  private readonly search: Search;

  /** `count` is how many points a search finds. */
  constructor(axes: number, count: number) {
    this.root = new Cell(axes);
    this.search = new Search(axes, count);
  }

  add(point: Point): void {
    this.root.add(point, this.size++);
  }

  /** Closest first, by the order in which the points were added. The next search overwrites the answer. */
  nearest(target: Point): Int32Array {
    this.search.run(this.root, target);
    return this.search.indexes.subarray(0, this.size);
  }
}

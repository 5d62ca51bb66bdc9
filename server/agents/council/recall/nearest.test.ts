import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NearestIndex } from "./nearest";

test("the tree finds what a full scan finds, with ties going to the later point", async () => {
  const point = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 });
  const property = fc.property(
    fc.array(point, { maxLength: 600, size: "max" }),
    point,
    fc.integer({ min: 1, max: 50 }),
    (points, target, count) => {
      const tree = new NearestIndex(3, count);
      for (const each of points) tree.add(each);
      const scanned = points
        .map((each, index) => ({
          index,
          distance: each.reduce((sum, value, axis) => sum + (value - target[axis]) ** 2, 0),
        }))
        .sort((a, b) => a.distance - b.distance || b.index - a.index);
      expect([...tree.nearest(target)]).toEqual(scanned.slice(0, count).map(({ index }) => index));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

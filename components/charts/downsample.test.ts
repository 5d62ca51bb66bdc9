import * as fc from "fast-check";
import { expect, test } from "vitest";
import { downsample } from "./downsample";

test("a thinned series keeps its order, its ends and its extremes, in about two points a column", async () => {
  const series = fc.array(fc.integer(), { minLength: 1, maxLength: 400, size: "max" });
  await fc.assert(
    fc.property(series, fc.integer({ min: 1, max: 60 }), (values, columns) => {
      const kept = downsample(values, columns);
      expect(kept.length).toBeLessThanOrEqual(2 * columns + 2);
      expect(kept).toEqual([...new Set(kept)].sort((a, b) => a - b));
      expect([kept[0], kept.at(-1)]).toEqual([0, values.length - 1]);
      expect(kept.map((index) => values[index])).toEqual(
        expect.arrayContaining([Math.min(...values), Math.max(...values)]),
      );
    }),
    { seed: 1 },
  );
});

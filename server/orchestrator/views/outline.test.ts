import * as fc from "fast-check";
import { expect, test } from "vitest";
import { extended, MAX_COLUMNS, NO_OUTLINE, type Point, pointsOf } from "./outline";

const series = fc
  .array(fc.integer({ min: -20, max: 20 }), { minLength: 1, maxLength: 3_000, size: "max" })
  .map((values) => values.map((value, x): Point => [x, value]));

test("an outline is bounded, keeps the ends and the extremes, and is the same however it was fed", async () => {
  await fc.assert(
    fc.property(series, fc.nat(3_000), (all, cut) => {
      const outline = extended(extended(NO_OUTLINE, all.slice(0, cut)), all.slice(cut));
      expect(outline).toEqual(extended(NO_OUTLINE, all));
      const kept = pointsOf(outline);
      const range = (points: Point[]) => [Math.min, Math.max].map((pick) => pick(...points.map(([, y]) => y)));
      expect([kept[0], kept.at(-1), range(kept)]).toEqual([all[0], all.at(-1), range(all)]);
      expect(kept.length).toBeLessThanOrEqual(2 * MAX_COLUMNS + 2);
      if (all.length <= 2 * MAX_COLUMNS) expect(kept).toEqual(all);
    }),
    { seed: 1, numRuns: 40 },
  );
});

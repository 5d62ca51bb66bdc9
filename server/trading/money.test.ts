import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decimal, ratio } from "./money";

test("a share that lies exactly on a limit equals the limit as a rule writes it", async () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 1e12 }),
    fc.integer({ min: 1, max: 999 }),
    (cents, perMille) => {
      const whole = decimal(cents).div(100);
      expect(ratio(whole.times(perMille).div(1000), whole)).toBe(perMille / 1000);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1_000 });
});

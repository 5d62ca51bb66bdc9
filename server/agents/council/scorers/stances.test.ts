import * as fc from "fast-check";
import { expect, test } from "vitest";
import { anchorStance, bearStance, bullStance, disagreement } from "./stances";

test("bull 78%, bear 42% and anchor 40% are a spread of 36, with the anchor leaning bearish", () => {
  expect(disagreement(0.78, 0.42, 0.4)).toEqual({ spread: 0.36, dissent: true, leaning: "bearish" });
});

test("exactly 30 points is no dissent", () => {
  expect(disagreement(0.8, 0.5, null)).toEqual({ spread: 0.3, dissent: false, leaning: null });
});

test("each side discounts the evidence against it by 0.7", () => {
  const signals = { a: 0.6, b: 0.3, c: -0.8, d: null };
  // P = 0.9 and N = 0.8, so the bull scores 0.34 and the bear -0.17.
  expect([bullStance(signals), bearStance(signals)]).toEqual([0.735, 0.3752]);
});

test("the anchor abstains below 20 setups", () => {
  expect([anchorStance({ count: 19, rose: 19 }), anchorStance({ count: 20, rose: 8 })]).toEqual([null, 0.4]);
});

test("the bull is never below the bear, and they mirror each other", async () => {
  const property = fc.property(fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { maxLength: 5 }), (values) => {
    expect(bullStance({ ...values })).toBeGreaterThanOrEqual(bearStance({ ...values }));
    expect(bullStance({ ...values })).toBeCloseTo(1 - bearStance({ ...values.map((value) => -value) }), 3);
  });
  await fc.assert(property, { seed: 1 });
});

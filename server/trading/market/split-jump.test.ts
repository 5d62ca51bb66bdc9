import { expect, test } from "vitest";
import { looksLikeSplit } from "./split-jump";

test.each([
  [150, 75.9, 2],
  [700, 101, 7],
  [1.2, 11.8, 0.1],
  [100, 99, null],
  [100, 70, null],
  [100, 41, null],
])("a close of %d and an open of %d suggest the ratio %s", (close, open, ratio) => {
  expect(looksLikeSplit(close, open)).toBe(ratio);
});

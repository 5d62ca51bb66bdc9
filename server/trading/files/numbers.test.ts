import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseNumber } from "./numbers";

test.each([
  ["$1,234.50", "point", 1234.5],
  ["-$0.52", "point", -0.52],
  ["(12.5)", "point", -12.5],
  ["12,34,567", "point", 1234567],
  ["1.1M", "point", 1100000],
  ["1.5e-3", "point", 0.0015],
  [".5", "point", 0.5],
  ["1.234,5 €", "comma", 1234.5],
  ["2,5K", "comma", 2500],
])("%s with a decimal %s is %d", (cell, mark, value) => {
  expect(parseNumber(cell, mark)).toBe(value);
});

test.each(["", ".", "$", "12abc", "0x10", "1,5", "0,123", "1.2.3", "5%", "Infinity", "1 2"])(
  "%j is no number",
  (cell) => {
    expect(parseNumber(cell, "point")).toBeNull();
  },
);

test("a number reads back as any locale writes it", async () => {
  const locales = {
    "en-US": "point",
    "en-IN": "point",
    "de-CH": "point",
    "de-DE": "comma",
    "fr-FR": "comma",
    "sv-SE": "comma",
  };
  const readsBack = (units, [locale, mark]) => {
    const value = units / 10_000;
    expect(parseNumber(value.toLocaleString(locale, { maximumFractionDigits: 4 }), mark)).toBe(value);
  };
  const units = fc.integer({ min: -1e13, max: 1e13 });
  await fc.assert(fc.property(units, fc.constantFrom(...Object.entries(locales)), readsBack), {
    seed: 1,
    numRuns: 300,
  });
});

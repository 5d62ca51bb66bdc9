import canonicalize from "canonicalize";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { canonical } from "./canonical";

const key = fc.oneof(fc.string({ unit: "binary", maxLength: 3 }), fc.nat(20).map(String), fc.constant("__proto__"));
const number = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constant(-0));
const values = [number, fc.string({ unit: "binary" }), fc.boolean(), fc.constantFrom(null, undefined)];
const data = fc.anything({ key, values, withDate: true, withNullPrototype: true, maxKeys: 15, maxDepth: 2 });

function isFrozenThroughout(value: unknown): boolean {
  return Object.isFrozen(value) && (typeof value !== "object" || Object.values(value ?? {}).every(isFrozenThroughout));
}

test("gives the reference implementation's text, and the frozen value that it reads back as", async () => {
  await fc.assert(
    fc.property(data, (given) => {
      const { json, value } = canonical(given);
      expect(json).toBe(canonicalize(given) ?? "null");
      expect(value).toStrictEqual(JSON.parse(json));
      expect(JSON.stringify(value)).toBe(JSON.stringify(JSON.parse(json)));
      expect(isFrozenThroughout(value)).toBe(true);
    }),
    { seed: 8785, numRuns: 2_000 },
  );
});

test.each([Number.NaN, Infinity])("refuses %d, however deep", (number) => {
  expect(() => canonical({ list: [{ number }] })).toThrow("is not allowed");
});

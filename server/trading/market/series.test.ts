import * as fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "./calendar";
import { SeriesIndex } from "./series";

const day = fc.nat(30).map((days) => addDays("2020-01-01", days));

test("a series shows the rows known by a day, whichever days were asked about before", async () => {
  const property = fc.property(fc.array(day), fc.array(day), (knownOn, asked) => {
    const rows = knownOn.toSorted();
    const index = new SeriesIndex(rows, () => "key", String);
    for (const today of asked) expect(index.asOf("key", today).from(0)).toEqual(rows.filter((row) => row <= today));
  });
  await fc.assert(property, { seed: 1 });
});

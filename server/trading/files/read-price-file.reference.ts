import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPriceFile, summarise } from "./read-price-file";

const folder = join(process.env.SHARED_DIR, "exports");
const expectations = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));

test.each(Object.entries(expectations))("%s gives its known values", async (name, expected) => {
  const file = await readPriceFile(join(folder, name));
  expect(summarise(file)).toMatchObject({
    rows: expected.rows,
    skipped: expected.skipped_rows,
    interval: expected.interval,
    firstDate: expected.first_date,
    lastDate: expected.last_date,
    firstClose: expected.first_close,
    lastClose: expected.last_close,
    possibleSplits: [],
  });
  if (expected.first_time) {
    expect([file.bars[0].time, file.bars.at(-1).time]).toEqual(
      [expected.first_time, expected.last_time].map(Date.parse),
    );
  }
});

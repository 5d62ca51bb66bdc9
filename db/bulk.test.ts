import { sql } from "drizzle-orm";
import { boolean, doublePrecision, integer, json, pgTable, text } from "drizzle-orm/pg-core";
import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type TestDatabase, testDatabase } from "@/server/testing/database";
import { copyBatches, insertRows } from "./bulk";
import { digest, instant } from "./schema/columns";

const samples = pgTable("samples", {
  id: integer().primaryKey(),
  someText: text(),
  words: text().array(),
  numbers: integer().array(),
  figure: doublePrecision(),
  flag: boolean(),
  detail: json(),
  hash: digest(),
  at: instant(),
});

let database: TestDatabase;
beforeAll(async () => {
  database = await testDatabase();
  await database.db.execute(sql`create table samples (id integer primary key, some_text text, words text[],
    numbers integer[], figure float8, flag boolean, detail json, hash bytea, at timestamptz(3))`);
});
afterAll(() => database.drop());

const awkward = fc.string({ unit: fc.constantFrom(...'\\"\t\n\r{},N. aé😀'), maxLength: 6 });
const fields = {
  someText: fc.oneof(awkward, fc.constantFrom("NULL", "\\N", "\\.")),
  words: fc.array(awkward, { maxLength: 3 }),
  numbers: fc.array(fc.integer(), { maxLength: 3 }),
  figure: fc.double({ min: 1e-300, max: 1e300, noNaN: true }),
  flag: fc.boolean(),
  detail: awkward.map((note) => ({ note })),
  hash: fc.uint8Array({ maxLength: 4 }).map((bytes) => Buffer.from(bytes).toString("hex")),
  at: fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }),
};
const sample = fc.record(Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, fc.option(value)])));

const WRITERS = {
  insertRows: (tx, rows) => insertRows(tx, samples, rows),
  copyBatches: (tx, rows) => copyBatches(tx, samples, [rows.slice(0, 7), rows.slice(7)]),
};

async function stored(write) {
  return database.db.transaction(async (tx) => {
    await tx.delete(samples);
    await write(tx);
    return tx.select().from(samples).orderBy(samples.id);
  });
}

test.each(Object.entries(WRITERS))("%s stores every value as it is, but for NUL", async (_, write) => {
  const rows = (await fc.sample(sample, { seed: 5, numRuns: 400 })).map((row, id) => ({ ...row, id }));
  expect(await stored((tx) => write(tx, rows))).toEqual(rows);
  expect(await stored((tx) => write(tx, [{ id: 1, someText: "a\0b" }]))).toMatchObject([{ someText: "ab" }]);
});

test("a row can take the place of one with the same key", async () => {
  const rows = await stored(async (tx) => {
    await insertRows(tx, samples, [{ id: 1, someText: "first", flag: true }]);
    await insertRows(tx, samples, [{ id: 1, someText: "second" }], ["id"]);
  });
  expect(rows).toMatchObject([{ id: 1, someText: "second", flag: null }]);
});

test("a failure in making rows, or in what follows them, stores none and leaves the connection usable", async () => {
  await stored(async () => {});
  function* failing() {
    yield [{ id: 1 }];
    throw new Error("No more rows");
  }
  const { db } = database;
  await expect(db.transaction((tx) => copyBatches(tx, samples, failing()))).rejects.toThrow("No more rows");
  await expect(
    db.transaction((tx) => copyBatches(tx, samples, [[{ id: 1 }]], () => insertRows(tx, samples, [{ id: 1 }]))),
  ).rejects.toThrow("duplicate key");
  expect(await db.select().from(samples)).toEqual([]);
});

test("what follows the rows waits for them when the database is slow to read", async () => {
  await database.db.execute(sql`create function stall() returns trigger language plpgsql as
    'begin perform pg_sleep(0.03); return new; end'`);
  await database.db.execute(
    sql`create trigger stall before insert on samples for each row when (new.id = 0) execute function stall()`,
  );
  // At some of these sizes the socket fills up just before the last row.
  for (let count = 8; count <= 64; count += 2) {
    const batches = Array.from({ length: count }, (_, id) => [{ id, someText: "x".repeat(12_000) }]);
    const rows = await stored((tx) => copyBatches(tx, samples, batches, () => insertRows(tx, samples, [{ id: -1 }])));
    expect(rows).toHaveLength(count + 1);
  }
});

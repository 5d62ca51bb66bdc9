import { afterAll, beforeAll, expect, test } from "vitest";
import { auditEntries } from "@/db/schema/audit";
import { imports } from "@/db/schema/imports";
import { loadMarket } from "@/server/orchestrator/feeds";
import { type TestDatabase, testDatabase } from "@/server/testing/database";
import { importedData, importedSet, storedSeries } from "@/server/trading/imports/imported";
import { previewPrices } from "@/server/trading/imports/preview";
import { createImportedDesk } from "./create";
import { importPrices } from "./import-prices";
import { importedDeskRequest } from "./requests";

let database: TestDatabase;
beforeAll(async () => {
  database = await testDatabase();
});
afterAll(() => database.drop());

const file = (name: string, ...rows: string[]) => ({
  name,
  bytes: Buffer.from(["Date,Open,High,Low,Close,Volume", ...rows].join("\n")),
});
const store = (...files: ReturnType<typeof file>[]) => importPrices(database.db, "host", files, {});
const barsOf = async (symbol: string) =>
  (await importedData(database.db, await importedSet(database.db, [symbol]))).bars;
const DAYS = ["2024-03-04,10,11,9,10.5,100", "2024-03-05,10.5,12,10,11.123456789,200"];

test("importing twice changes nothing, and a longer file adds only what is new", async () => {
  const footprint = async () => [
    await database.db.$count(imports),
    await database.db.$count(auditEntries),
    await barsOf("AAA"),
  ];
  expect(await store(file("AAA.csv", ...DAYS))).toMatchObject([{ rows: 2, added: 2, symbols: ["AAA"] }]);
  const before = await footprint();
  expect(await store(file("AAA.csv", ...DAYS))).toMatchObject([{ rows: 2, added: 0 }]);
  expect(await footprint()).toEqual(before);

  const begun = await importedSet(database.db, ["AAA"]);
  expect(await store(file("AAA.csv", "2024-03-01,10,11,9,10,50", ...DAYS))).toMatchObject([{ added: 1 }]);
  expect((await importedData(database.db, begun)).bars.map(({ close }) => close)).toEqual([10.5, 11.123456789]);
  expect(await storedSeries(database.db)).toMatchObject([{ symbol: "AAA", bars: 3, firstDate: "2024-03-01" }]);
});

test("a conflicting bar is named, and no file of that import is stored", async () => {
  await store(file("BBB.csv", ...DAYS));
  await expect(store(file("CCC.csv", ...DAYS), file("new/BBB.csv", "2024-03-05,10.5,12,10,11.5,200"))).rejects.toThrow(
    "new/BBB.csv, line 2: BBB on 2024-03-05 has close 11.5, but 11.123456789 was imported from BBB.csv.",
  );
  await expect(barsOf("CCC")).rejects.toThrow("No daily or intraday bars of CCC");
});

test("a file that names no symbol is refused, unless its own name is one", async () => {
  await expect(store(file("prices.csv", ...DAYS))).rejects.toThrow("--symbol");
});

test("intraday bars roll up into days, and a daily bar of the same day comes first", async () => {
  const hours = [
    "04 15:00,10,11,9,10.5,1",
    "04 16:00,10.5,14,10,12,2",
    "04 17:00,12,13,8,11,3",
    "05 15:00,11,11,11,11,4",
  ];
  await store(file("DDD.csv", ...hours.map((row) => `2024-03-${row}`)));
  await store(file("DDD.csv", "2024-03-05,11,15,11,15,40"));
  expect(await barsOf("DDD")).toEqual([
    { date: "2024-03-04", symbol: "DDD", open: 10, high: 14, low: 8, close: 11, volume: 6 },
    { date: "2024-03-05", symbol: "DDD", open: 11, high: 15, low: 11, close: 15, volume: 40 },
  ]);
});

test("monthly bars are stored, but drive no desk", async () => {
  await store(file("EEE.csv", "2024-01-31,1,1,1,1,1", "2024-02-29,1,1,1,1,1"));
  await expect(barsOf("EEE")).rejects.toThrow("EEE was imported in bars of 1mo");
});

test("the preview of a refused file shows its headings, so that a column can be chosen", async () => {
  const odd = { name: "x.csv", bytes: Buffer.from("Date,Open,High,Low,Settle\n2024-03-04,10,11,9,10.5") };
  expect(await previewPrices(odd, {})).toMatchObject({
    headings: { 4: "Settle" },
    problem: expect.stringContaining('"close"'),
  });
  expect((await previewPrices(odd, { columns: { close: 5 } })).reading?.chart).toEqual({
    days: ["2024-03-04"],
    closes: [10.5],
  });
});

test("a paper desk keeps the imported bars that it began with, and needs a day to trade", async () => {
  await store(file("FFF.csv", ...DAYS));
  const wanted = { name: "own", cash: "5,000", seed: 1, mode: "direct", imported: ["FFF"] };
  const create = (from?: string) =>
    createImportedDesk(database.db, "host", importedDeskRequest.parse({ ...wanted, from }));
  await expect(create("2025-01-01")).rejects.toThrow("nothing to trade");
  const { config } = await create();
  await store(file("FFF.csv", "2024-03-06,11,11,11,11,1"));
  expect((await loadMarket(config.feed, database.db)).sessions).toEqual(["2024-03-04", "2024-03-05"]);
});

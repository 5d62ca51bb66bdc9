import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { readDataFolder } from "./read-folder";
import { writeDataFolder } from "./write-folder";

const root = mkdtempSync(join(tmpdir(), "countersign-data-"));
afterAll(() => rmSync(root, { recursive: true }));

const BARS = "date,symbol,open,high,low,close\n2024-01-02,abc,10,12,9,11\n2024-01-02,XYZ,10,12,9,11\n";
const NEWS = "known_at,date,symbol,sentiment,headline,url\n";
const EARNINGS = "known_at,date,symbol,timing,eps_estimate,eps_actual\n";
const ACTIONS = "date,symbol,type,value\n";
const MACRO = "known_at,date,series,value\n";

function folder(files) {
  const dir = mkdtempSync(join(root, "folder-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  return dir;
}

const readWith = (files) => readDataFolder(folder({ "bars.csv": BARS, ...files }));

test("a written folder reads back exactly, in any row order", async () => {
  const market = fc.record({
    symbols: fc.integer({ min: 1, max: 5 }),
    start: fc.constantFrom("1999-12-31", "2024-06-15"),
    days: fc.integer({ min: 1, max: 300 }),
    seed: fc.nat(),
    edge: fc.constantFrom(0, 1, 2),
  });
  const readsBack = async (options) => {
    const data = simulateMarket(options);
    const reversed = Object.fromEntries(Object.entries(data).map(([list, rows]) => [list, rows.toReversed()]));
    const dir = folder({});
    await writeDataFolder(dir, reversed);
    expect(await readDataFolder(dir)).toEqual(data);
  };
  await fc.assert(fc.property(market, readsBack), { seed: 1, numRuns: 10 });
});

test("writing replaces a folder's data only when told to", async () => {
  const data = simulateMarket({ symbols: 1, start: "2024-01-02", days: 5, seed: 1, edge: 0 });
  const dir = folder({ "Bars.CSV": BARS });
  await expect(writeDataFolder(dir, data)).rejects.toThrow("already holds Bars.CSV");
  expect(readFileSync(join(dir, "Bars.CSV"), "utf8")).toBe(BARS);
  await writeDataFolder(dir, data, true);
  expect(await readDataFolder(dir)).toEqual(data);
});

test("each symbol with bars gets an instrument, and other symbols are left out", async () => {
  const data = await readWith({
    "Instruments.csv": "Ticker;Name;Sector\nabc;Alphabet Soup;Food\nGONE;Gone;Food",
    "actions.csv": `${ACTIONS}2024-01-02,GONE,split,2`,
  });
  expect(data.instruments).toEqual([
    { symbol: "ABC", name: "Alphabet Soup", sector: "Food" },
    { symbol: "XYZ", name: "XYZ", sector: null },
  ]);
  expect(data.actions).toEqual([]);
});

test("a sector typed in two letter cases is one sector", async () => {
  const { instruments } = await readWith({ "instruments.csv": "symbol,name,sector\nXYZ,X,FOOD\nABC,A,Food" });
  expect(instruments.map(({ sector }) => sector)).toEqual(["Food", "Food"]);
});

test("outside text is cleaned, and cut between characters", async () => {
  const { news } = await readWith({
    "news.csv": `${NEWS}2024-01-03,2024-01-02,ABC,0.5,"Up\0\n\u001b[31m${"🚀".repeat(400)}",`,
  });
  expect(news[0].headline).toBe(`Up ${"🚀".repeat(296)}…`);
});

test("a known_at with a time of day counts from the next day", async () => {
  const { macro } = await readWith({ "macro.csv": `${MACRO}2024-01-02 16:15,2024-01-02,VIX,13` });
  expect(macro).toEqual([{ knownAt: "2024-01-03", date: "2024-01-02", series: "vix", value: 13 }]);
});

test.each([
  ["bars.csv", BARS.replace(",symbol", ",name"), 'line 1: the column "symbol" is missing'],
  ["bars.csv", BARS.replace("XYZ,10,12", "XYZ,10,10.5"), "line 3: close 11 is above high 10.5, which is impossible"],
  ["bars.csv", BARS.replace("XYZ", "=cmd()"), 'line 3: symbol "=cmd()" is not a symbol'],
  ["bars.csv", `${BARS}2024-01-02 10:00,ABC,10,12,9,11`, "line 4: ABC has another bar for 2024-01-02 on line 2"],
  ["macro.csv", `${MACRO}2024-01-01,2024-01-02,vix,13`, "line 2: known_at 2024-01-01 is before date 2024-01-02"],
  ["macro.csv", "date,series,value\n2024-01-02,vix,13", 'line 1: the column "known_at" is missing'],
  ["earnings.csv", `${EARNINGS}2024-01-02,2024-01-02,ABC,post,1,2`, "line 2: a release after the close"],
  ["news.csv", `${NEWS}2024-01-03,2024-01-02,ABC,55,,`, "line 2: sentiment 55 is not between -1 and 1"],
  ["news.csv", `${NEWS}2024-01-03,2024-01-02,ABC,0,,javascript:void(0)`, "line 2: url"],
  ["news.csv", `${NEWS}2024-01-03,2024-01-02,ABC,0,"a\r\nb",\r\n2024-01-03,2024-01-02,ABC,x,,`, "line 4: sentiment"],
  ["actions.csv", `${ACTIONS}2024-01-02,ABC,merger,1`, 'line 2: type "merger" is not split or dividend'],
  ["actions.csv", `${ACTIONS}2024-01-02,ABC,split,0`, "line 2: the value 0 of a split is not above zero"],
  ["actions.csv", `${ACTIONS}2024-01-02,ABC,split,2\n2024-01-02,ABC,split,3`, "line 3: the split of ABC on 2024-01-02"],
  [
    "fundamentals.csv",
    "known_at,symbol,fiscal_year,filed,revenue,net_income\n2024-01-02,ABC,2023,2024-02-01,5,1",
    "line 2: known_at 2024-01-02 is before filed 2024-02-01",
  ],
])("a bad %s refuses the folder (%#)", async (name, text, message) => {
  const refusal = { code: "invalid", message: expect.stringContaining(`${name}, ${message}`) };
  await expect(readWith({ [name]: text })).rejects.toMatchObject(refusal);
});

test("a path that is no data folder says why", async () => {
  await expect(readDataFolder(join(root, "absent"))).rejects.toThrow("no such file or folder");
  await expect(readDataFolder(folder({}))).rejects.toThrow("has no bars.csv");
  await expect(readDataFolder(join(folder({ "bars.csv": BARS }), "bars.csv"))).rejects.toThrow("Give the folder");
});

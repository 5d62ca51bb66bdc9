import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isCountersignError } from "@/server/platform/errors";
import { readPriceFile } from "./read-price-file";

const HEADER = "date,open,high,low,close,volume";
const ROWS = ["2024-01-12,10.5,12.25,10,11,1500", "2024-01-16,11,13,10.75,12.5,2500"];
const CLEAN = [HEADER, ...ROWS].join("\n");

const read = (text, options) => readPriceFile({ name: "prices.csv", bytes: Buffer.from(text) }, options);
const barsOf = async (text, options) => (await read(text, options)).bars.map(({ row }) => row);
const withDates = (...dates) => [HEADER, ...dates.map((date) => `${date},10,12,9,11,100`)].join("\n");
const datesOf = async (dates, options) => (await barsOf(withDates(...dates), options)).map((bar) => bar.date);

describe("layouts", () => {
  test("a clean file gives its values", async () => {
    const [bar] = await barsOf(CLEAN, { symbol: "abc" });
    expect(bar).toEqual({
      date: "2024-01-12",
      symbol: "ABC",
      open: 10.5,
      high: 12.25,
      low: 10,
      close: 11,
      volume: 1500,
    });
  });

  test.each(
    Object.entries({
      "a byte-order mark and Windows line ends": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}\r\n`,
      "a title and empty rows": `Prices, daily\n\n${CLEAN.replaceAll("\n", "\n,,,,,\n")}`,
      "semicolons and decimal commas": CLEAN.replaceAll(",", ";").replaceAll(".", ","),
      "tabs and bracketed names": CLEAN.replace(/[a-z]+/g, (name) => `<${name.toUpperCase()}>`).replaceAll(",", "\t"),
      "no header": ROWS.join("\n"),
      "no header, and decimal commas": ROWS.join("\n").replaceAll(",", ";").replaceAll(".", ","),
      "newest first, with a repeated row": [HEADER, ROWS[1], ROWS[0], ROWS[1]].join("\n"),
      "a row of units": [HEADER, ",USD,USD,USD,USD,shares", ...ROWS].join("\n"),
      "Spanish names": ["Fecha,Apertura,Máximo,Mínimo,Último,Vol.", ...ROWS].join("\n"),
      "signs and suffixes": CLEAN.replace("10.5", "$10.50").replace("1500", "1.5K").replace("2500", '"2,500"'),
      "an adjusted close first": CLEAN.replace("open", "Adj Close,open").replace(/(-\d\d),/g, "$1,3,"),
    }),
  )("%s gives the same bars", async (_, text) => {
    expect(await barsOf(text)).toEqual(await barsOf(CLEAN));
  });

  test("three header rows name the date column and the symbol", async () => {
    const file = await read(
      ["Price,Open,High,Low,Close,Volume", `Ticker${",1234.T".repeat(5)}`, "Date,,,,,", ...ROWS].join("\n"),
    );
    expect(file.symbols).toEqual(["1234.T"]);
    expect(file.bars).toHaveLength(2);
  });

  test("unknown headings are not guessed, and can be mapped", async () => {
    const text = ["when,a,b,c,d,e", ...ROWS].join("\n");
    await expect(read(text)).rejects.toThrow(/line 1: the columns "date", "open", "high", "low", "close" are missing/);
    const columns = { date: "when", open: "A", high: 3, low: 4, close: "d", volume: 6 };
    expect(await barsOf(text, { columns })).toEqual(await barsOf(CLEAN));
  });

  test("a volume of zero throughout is no volume", async () => {
    expect((await barsOf(CLEAN.replace(/\d500/g, "0"))).map((bar) => bar.volume)).toEqual([null, null]);
  });

  test("a symbol picks from a file with several", async () => {
    const text = [`ticker,${HEADER}`, `a,${ROWS[0]}`, `b,${ROWS[1]}`].join("\n");
    expect(await barsOf(text, { symbol: "B" })).toMatchObject([{ symbol: "B", close: 12.5 }]);
    await expect(read(text, { symbol: "C" })).rejects.toThrow("C is not one");
  });
});

describe("dates", () => {
  test.each([
    ...["2024/1/31", "2024.01.31", "20240131", "31-Jan-2024", '"January 31, 2024"', "31.01.2024", "1/31/2024 4:00 PM"],
    ...["45322", "1706711400", "1706711400000", "1706711400000000", "2024-01-31 00:00:00+09:00"],
  ])("%s is 31 January 2024", async (date) => {
    expect(await datesOf([date])).toEqual(["2024-01-31"]);
  });

  test.each([
    ["a day above 12", ["01/02/2024", "13/02/2024"], "2024-02-01"],
    ["trading days in a row", ["01/04/2024", "01/05/2024", "01/08/2024"], "2024-01-04"],
    ["months in a row", ["01.11.2023", "01.12.2023", "01.01.2024"], "2023-11-01"],
  ])("%s settles day against month", async (_, dates, first) => {
    expect((await datesOf(dates))[0]).toBe(first);
  });

  test("dates that fit both orders are refused until the order is given", async () => {
    const dates = ["01/02/2024", "01/03/2024", "01/04/2024"];
    await expect(datesOf(dates)).rejects.toThrow(/line 2: the date "01\/02\/2024" could have.*--date-order dmy/);
    expect(await datesOf(dates, { dateOrder: "dmy" })).toEqual(["2024-02-01", "2024-03-01", "2024-04-01"]);
  });

  test("epochs run through 1970", async () => {
    expect(await datesOf(["-157714200", "52200", "19800101"])).toEqual(["1965-01-01", "1970-01-01", "1970-08-18"]);
  });

  test("a time column makes intraday bars", async () => {
    const file = await read("2024.01.02,09:35,1,2,1,2,5\n2024.01.02,09:30,1,2,1,1,5");
    expect(file.interval).toBe("5m");
    expect(file.bars.map(({ time }) => time)).toEqual(["09:30", "09:35"].map((at) => Date.parse(`2024-01-02T${at}Z`)));
  });
});

describe("bad files", () => {
  test.each([
    [CLEAN.replace("high", "peak"), 'line 1: the column "high" is missing'],
    [CLEAN.replace("volume", "Close"), 'line 1: more than one column is called "close"'],
    [CLEAN.replace("12.5", "12.5x"), 'line 3: close "12.5x" is not a number'],
    [CLEAN.replace("12.5", '"12,5"'), "Line 2 uses a decimal point"],
    [CLEAN.replace("12.5", "14"), "line 3: close 14 is above high 13"],
    [CLEAN.replace("10.75", "0"), "line 3: low 0 is not above zero"],
    [CLEAN.replace("2500", "-1"), "line 3: volume -1 is negative"],
    [CLEAN.replace("2500", "1e999"), 'line 3: volume "1e999" is too large'],
    [CLEAN.replace("2500", "2,500"), "has 7 cells, but the table has 6 columns"],
    [CLEAN.replace(".5,2500", ""), "has 5 of 6 cells"],
    [CLEAN.replace("01-16", "02-30"), 'line 3: date "2024-02-30" is not a date'],
    [withDates("1/31/24"), "all four digits of the year"],
    [CLEAN.replace("01-16", "01-12"), "line 3: the bar for 2024-01-12 is also on line 2"],
    [CLEAN.replace(",11,13", ',"11,13'), "line 3: a quotation mark is never closed"],
    [`${HEADER}\n2024-01-12;1`, "has 1 of 6 cells"],
    ["date;open;high;low;close\n2024-01-12;1,100;1,300;1,000;1,200", "--decimal point or --decimal comma"],
    [HEADER, "has no usable bars"],
    ["", "the file is empty"],
  ])("%j is refused with: %s", async (text, message) => {
    await expect(read(text)).rejects.toMatchObject({ code: "invalid", message: expect.stringContaining(message) });
  });

  test("files past a limit, and files that are not UTF-8, are refused", async () => {
    await expect(read("\n".repeat(2_000_001))).rejects.toThrow("limit of 2 million lines");
    await expect(read(`${CLEAN}\n${",".repeat(200_000)}`)).rejects.toThrow("line 4: the row is longer than 100 kB");
    await expect(readPriceFile({ name: "big", bytes: new Uint8Array(200_000_001) })).rejects.toThrow("limit of 200 MB");
    await expect(read(Buffer.from(`\uFEFF${CLEAN}`, "utf16le"))).rejects.toThrow("CSV UTF-8");
  });

  test("a damaged file gives possible bars or a refusal, and never a crash", async () => {
    const damage = fc.string({ unit: fc.constantFrom(...'0159,.;-"\n\0eK/ :'), maxLength: 6 });
    const survives = async (at, cut, inserted) => {
      const result = await barsOf(CLEAN.slice(0, at) + inserted + CLEAN.slice(at + cut)).catch((error) => error);
      if (!Array.isArray(result)) return isCountersignError(result);
      return result.every((bar) => bar.low > 0 && bar.low <= bar.close && bar.close <= bar.high);
    };
    await fc.assert(fc.property(fc.nat(CLEAN.length), fc.nat(5), damage, survives), { seed: 1, numRuns: 400 });
  });
});

test("rows without prices are skipped, and impossible ones on request", async () => {
  const text = `${CLEAN}\n2024-01-17,null,null,null,null,null\n2024-01-18,11,13,10,15,1`;
  expect((await read(text, { skipImpossible: true })).skipped).toEqual([
    { line: 4, reason: "no prices" },
    { line: 5, reason: "close 15 is above high 13" },
  ]);
});

test("a jump like a split is pointed out and left as it is", async () => {
  const file = await read(`${CLEAN}\n2024-01-17,6.3,6.5,6,6.4,5000`);
  expect(file.possibleSplits).toEqual([{ line: 4, date: "2024-01-17", ratio: 2 }]);
  expect(file.bars.map(({ row }) => row.close)).toEqual([11, 12.5, 6.4]);
});

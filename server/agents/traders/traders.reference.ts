import { join } from "node:path";
import { mean } from "simple-statistics";
import { afterAll, beforeAll, expect, test } from "vitest";
import { backtestJson, booksFrom } from "@/server/testing/backtest";
import { testDatabase } from "@/server/testing/database";
import { removeHome, scratchHome } from "@/server/testing/scratch-home";
import { readDataFolder } from "@/server/trading/files/read-folder";

const DESKS = ["value", "macro", "parity", "growth"];
const folder = join(process.env.SHARED_DIR, "market");
const { bars } = await readDataFolder(folder);
const closes = new Map(bars.map(({ symbol, date, close }) => [`${symbol} ${date}`, close]));
const days = [...new Set(bars.map(({ date }) => date))];
const home = scratchHome();
const reports = {};

beforeAll(async () => {
  const database = await testDatabase();
  const env = { COUNTERSIGN_HOME: home, DATABASE_URL: database.url };
  const run = async (desk) => {
    reports[desk] = await backtestJson(["--data", folder, "--desk", desk, "--name", desk], { env });
  };
  await Promise.all(DESKS.map(run)).finally(database.drop);
}, 300_000);

afterAll(() => removeHome(home));

/** For each day, every holding's share of the value held. */
function weightsOf({ fills }) {
  const shares = new Map();
  return days.map((day) => {
    for (const { symbol, side, quantity } of fills.filter(({ filledOn }) => filledOn === day))
      shares.set(symbol, (shares.get(symbol) ?? 0) + Number(quantity) * (side === "buy" ? 1 : -1));
    const values = [...shares]
      .filter(([, held]) => held > 0)
      .map(([symbol, held]) => [symbol, held * closes.get(`${symbol} ${day}`)]);
    const total = values.reduce((sum, [, value]) => sum + value, 0);
    return new Map(values.map(([symbol, value]) => [symbol, value / total]));
  });
}

test.each(DESKS)("%s runs each week by its rules, buys and sells, and its books follow from its fills", (desk) => {
  const report = reports[desk];
  expect(report.runs.completed).toBeGreaterThan(320);
  expect(report.runs.failed).toBe(0);
  for (const side of ["buy", "sell"])
    expect(report.fills.filter((fill) => fill.side === side).length).toBeGreaterThan(10);
  const { lowestCash, ...books } = booksFrom(report, (symbol) => closes.get(`${symbol} ${days.at(-1)}`));
  expect(report).toMatchObject(books);
  expect(lowestCash).toBeGreaterThanOrEqual(0);
  expect(Math.max(...weightsOf(report).map(({ size }) => size))).toBeLessThanOrEqual(10);
});

test.each(DESKS.flatMap((a, index) => DESKS.slice(index + 1).map((b) => [a, b])))(
  "averaged over time, %s and %s share at most half of their holdings by value",
  (a, b) => {
    const theirs = weightsOf(reports[b]);
    const shared = weightsOf(reports[a]).flatMap((ours, day) =>
      ours.size > 0 && theirs[day].size > 0
        ? [...ours].reduce((sum, [symbol, weight]) => sum + Math.min(weight, theirs[day].get(symbol) ?? 0), 0)
        : [],
    );
    expect(mean(shared)).toBeLessThanOrEqual(0.5);
  },
);

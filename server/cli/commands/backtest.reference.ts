import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { backtestJson, booksFrom, outcomeOf } from "@/server/testing/backtest";
import { runCli } from "@/server/testing/cli";
import { removeHome, scratchHome } from "@/server/testing/scratch-home";
import { readDataFolder } from "@/server/trading/files/read-folder";
import { writeDataFolder } from "@/server/trading/files/write-folder";

const folder = join(process.env.SHARED_DIR, "market");
const home = scratchHome();
const env = { COUNTERSIGN_HOME: home, DATABASE_URL: "" };
const data = await readDataFolder(folder);
const context = { report: null };

beforeAll(async () => {
  context.report = await backtestJson(["--data", folder], { env });
}, 600_000);

afterAll(() => removeHome(home));

const show = async (id) => JSON.parse((await runCli(["decision", "show", id, "--json"], { env })).stdout).events;

test("all 22 stocks get a decision on all 1,573 days, with buys and sells", () => {
  const { decisions, fills, results } = context.report;
  expect(decisions).toBe(22 * 1573);
  for (const side of ["buy", "sell"]) expect(fills.filter((fill) => fill.side === side).length).toBeGreaterThan(100);
  expect(results["agent-failed"]).toBeUndefined();
});

test("cash, positions and NAV follow from the fills to the cent, and cash is never negative", () => {
  const { lowestCash, ...books } = booksFrom(
    context.report,
    (symbol) => data.bars.findLast((bar) => bar.symbol === symbol).close,
  );
  expect(context.report).toMatchObject(books);
  expect(context.report.positions).toEqual(books.positions);
  expect(lowestCash).toBeGreaterThanOrEqual(0);
});

test("each fill is on the next trading day, at a price that the day reached", () => {
  const days = [...new Set(data.bars.map(({ date }) => date))];
  const bars = new Map(data.bars.map((bar) => [`${bar.symbol} ${bar.date}`, bar]));
  for (const { symbol, side, price, decidedOn, filledOn } of context.report.fills) {
    expect(days.indexOf(filledOn)).toBe(days.indexOf(decidedOn) + 1);
    const { low, high } = bars.get(`${symbol} ${filledOn}`);
    expect(side === "buy" ? Number(price) >= low : Number(price) <= high).toBe(true);
  }
});

test("dissent arises in some decisions and not in most", () => {
  const { dissent, decisions, escalations } = context.report;
  expect(dissent / decisions).toBeGreaterThan(0.01);
  expect(dissent / decisions).toBeLessThan(0.25);
  expect(escalations).toBeGreaterThan(10);
});

test("a fill that followed an earnings release has it, and every layer, in its history", async () => {
  const released = new Set(data.earnings.map(({ symbol, knownAt }) => `${symbol} ${knownAt}`));
  const events = await show(
    context.report.fills.find(({ symbol, decidedOn }) => released.has(`${symbol} ${decidedOn}`)).decision,
  );
  const history = new Set([events.find(({ type }) => type === "order.filled")]);
  for (const { causedBy } of history) for (const id of causedBy) history.add(events.find((event) => event.id === id));
  expect([...history].map(({ type }) => type)).toEqual(
    expect.arrayContaining(["market.bar", "market.earnings", "consensus.resolved", "gate.checked"]),
  );
  expect([...history].map(({ agent }) => agent)).toEqual(
    expect.arrayContaining(["fundamental", "technical", "sentiment", "macro", "earnings", "bull", "bear", "anchor"]),
  );
});

test("the audit log verifies", { timeout: 300_000 }, async () => {
  expect(await runCli(["audit", "verify"], { env })).toMatchObject({ status: 0 });
});

test("in another time zone, with all data after a date changed, every fill up to that date is the same", {
  timeout: 300_000,
}, async () => {
  const cut = "2015-03-31";
  const later = (rows, change) =>
    rows.map((row) => ((row.knownAt ?? row.date) > cut ? { ...row, ...change(row) } : row));
  const changed = join(home, "changed");
  await writeDataFolder(changed, {
    ...data,
    bars: later(data.bars, ({ open }) => ({ open: 9e3 / open, high: 9e3 / open, low: 9e3 / open, close: 9e3 / open })),
    earnings: later(data.earnings, () => ({ epsActual: -1 })),
    fundamentals: later(data.fundamentals, () => ({ netIncome: -1, epsDiluted: -1 })),
    macro: later(data.macro, () => ({ value: 50 })),
    news: later(data.news, ({ sentiment }) => ({ sentiment: -sentiment })),
  });
  const other = await backtestJson(["--data", changed, "--to", "2015-05-29"], { env: { ...env, TZ: "Asia/Tokyo" } });
  const upTo = (report, date) => outcomeOf(report).fills.filter(({ filledOn }) => filledOn <= date);
  expect(upTo(other, cut).length).toBeGreaterThan(30);
  expect(upTo(other, cut)).toEqual(upTo(context.report, cut));
  expect(upTo(other, "2015-05-29")).not.toEqual(upTo(context.report, "2015-05-29"));
});

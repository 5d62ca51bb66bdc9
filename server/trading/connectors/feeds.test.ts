import { expect, test, vi } from "vitest";
import { liveSetting, TODAY } from "@/server/testing/services/live-setting";
import { MOCK_KEYS } from "@/server/testing/services/world";
import { editionAt, NYSE_HOURS } from "@/server/trading/live/hours";
import { QuoteCache } from "@/server/trading/live/quotes";
import { addDays, isTradingDay } from "@/server/trading/market/calendar";
import { alpacaStream } from "./alpaca-data";
import { finnhubPolled, finnhubStream } from "./finnhub";
import { shareHistory } from "./history";
import { FOR_DATA } from "./link";

const { mocks } = await liveSetting();
const link = { ...FOR_DATA, keys: MOCK_KEYS, isReal: false };

test("paged history arrives whole through a 429, with research dated by when it was known", async () => {
  mocks.mishaps.push(
    { kind: "limited", when: ({ params }) => "page_token" in params },
    { kind: "limited", when: ({ host }) => host === "finnhub.io" },
  );
  const on = (date: string) => ({ symbol: "AAA", ex_date: date, process_date: date });
  mocks.world.corporateActions = {
    forward_splits: [{ ...on("2026-02-02"), new_rate: 4, old_rate: 1 }],
    cash_dividends: [TODAY, "2026-03-20"].map((date) => ({ ...on(date), rate: 0.25 })),
  };
  const { market, researchFailure } = await shareHistory(link, link, ["AAA"], editionAt(NYSE_HOURS, Date.now()));
  const view = market.asOf(TODAY);
  const days = Array.from({ length: 730 }, (_, day) => addDays(TODAY, day - 730)).filter(isTradingDay);
  for (const symbol of ["AAA", "SPY"])
    expect(
      view
        .bars(symbol)
        .from(0)
        .map(({ date }) => date),
    ).toEqual(days);
  expect([mocks.mishaps, researchFailure]).toEqual([[], undefined]);
  expect(view.actions("AAA").from(0)).toMatchObject([
    { type: "split", value: 4 },
    { date: TODAY, value: 0.25 },
  ]);
  expect(view.sector("AAA")).toBe("Technology");
  expect(view.earnings("AAA").from(0)).toMatchObject([{ knownAt: "2026-02-27", epsActual: 1.3 }]);
  expect(view.fundamentals("AAA").latest()).toMatchObject({ knownAt: "2026-02-28", revenue: 900, netIncome: null });
  expect(view.news("AAA").latest()?.sentiment).toBeGreaterThan(0.5);
});

test.each([finnhubStream, alpacaStream])("%o reconnects and subscribes again", async (source) => {
  const cache = new QuoteCache(source(link), 5_000);
  cache.watch(test, ["AAA"]);
  for (const price of [100, 101]) {
    mocks.dropStreams();
    mocks.world.prices.AAA = { price };
    await vi.waitFor(() => expect(cache.latest("AAA")?.price).toBe(price), 8_000);
  }
  cache.watch(test, []);
});

test("two desks share one poll, and a price is as old as its timestamp", async () => {
  const at = Math.floor(Date.now() / 1000) * 1000 - 40_000;
  mocks.world.prices = { AAA: { price: 5, at: Date.now() + 3_600_000 }, BBB: { price: 7, at } };
  const [cache, desks] = [new QuoteCache(finnhubPolled(link), 60_000), [{}, {}]];
  for (const desk of desks) cache.watch(desk, ["AAA", "BBB"]);
  await vi.waitFor(() => expect(cache.latest("BBB")).toEqual({ price: 7, freshUntil: at + 60_000 }), 8_000);
  for (const desk of desks) cache.watch(desk, []);
  expect([cache.latest("AAA"), mocks.calls.length]).toEqual([undefined, 2]);
});

test.each([
  ["2026-03-10T13:29Z", "2026-03-09", "2026-03-09"],
  ["2026-03-10T20:10Z", "2026-03-10", "2026-03-09"],
  ["2026-11-26T16:00Z", "2026-11-25", "2026-11-25"],
  ["2026-11-27T18:30Z", "2026-11-27", "2026-11-27"],
])("at %s the day is %s, with bars through %s", (time, today, closed) => {
  expect(editionAt(NYSE_HOURS, Date.parse(time))).toEqual({ today, closed });
});

import type { Input } from "@/server/mesh/input";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { chance } from "@/server/platform/chance";
import { DecidingBegan, MarketClosed, MarketOpened, Quoted } from "@/server/trading/market/events";
import type { Market } from "@/server/trading/market/market";
import { closingOf, feed, horizon, replaySession, triggers } from "@/server/trading/market/replay";
import type { Day } from "@/server/trading/market/rows";
import { lastPrice, tape } from "@/server/trading/market/tape";
import type { Edition, Hours } from "./hours";

/** How far a live desk has got with the day on its tape, so that a restart repeats nothing. */
export const liveDay = defineProjection<{ isClosed: boolean; decided: string[] }>(
  "live-day",
  () => ({ isClosed: true, decided: [] }),
  (on) => [
    on(MarketOpened, (day) => {
      Object.assign(day, { isClosed: false, decided: [] });
    }),
    on(DecidingBegan, ({ decided }, { payload }) => {
      decided.push(...payload.symbols);
    }),
    on(MarketClosed, (day) => {
      day.isClosed = true;
    }),
  ],
);

/** A close values the account and scores forecasts. It is never fresh enough to trade on. */
function closeOf(market: Market, hours: Hours, date: Day): Input {
  const bars = market.symbols.flatMap((symbol) => market.happenings(symbol, date).bar ?? []);
  const closing = MarketClosed.draft({ ...closingOf(market, date, bars), freshUntil: 0, at: hours.close(date) });
  return { publisher: feed, drafts: [closing, ...horizon(market, date, bars, hours.close)] };
}

/** The next open or close that is due. Days that the desk missed pass in order, with their splits and dividends. */
export function nextBell(
  state: StateReader,
  market: Market,
  hours: Hours,
  { today, closed }: Edition,
): Input | undefined {
  const { date } = state.read(tape);
  if (!state.read(liveDay).isClosed) return date <= closed ? closeOf(market, hours, date) : undefined;
  return date < today ? replaySession(market, date ? hours.after(date) : today, 0).open : undefined;
}

/** Yesterday's close, already stale, for each symbol that has no price yet. */
export function firstPrices(state: StateReader, market: Market): Input {
  const view = market.asOf(state.read(tape).date);
  const drafts = market.symbols.flatMap((symbol) => {
    const bar = lastPrice(state, symbol) ? undefined : view.bars(symbol).latest();
    return bar ? Quoted.draft({ symbol, price: bar.close, freshUntil: 0 }) : [];
  });
  return { publisher: feed, drafts };
}

/** What opens today's decision on each symbol: yesterday's bar, and the news and earnings since. One with no such bar gets none. */
export function triggersFor(
  symbols: readonly string[],
  market: Market,
  hours: Hours,
  today: Day,
  seed: number,
): Input[] {
  return symbols
    .toSorted((a, b) => chance(seed, today, a) - chance(seed, today, b))
    .flatMap((symbol) => {
      const { bar } = market.happenings(symbol, hours.before(today));
      if (bar?.date !== hours.before(today)) return [];
      return { publisher: feed, opens: symbol, drafts: triggers({ ...market.happenings(symbol, today), bar }) };
    });
}

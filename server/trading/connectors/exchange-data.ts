import { polled, type QuoteSource } from "@/server/trading/live/quotes";
import { addDays, utcDay } from "@/server/trading/market/calendar";
import type { Bar, Day } from "@/server/trading/market/rows";
import { decimal } from "@/server/trading/money";
import type { Lots } from "@/server/trading/orders/terms";
import type { ExchangeClient } from "./exchange";

const POLL_EVERY_MS = 5_000;
/** The most that OKX gives at once. */
const PAGE_DAYS = 100;

/** Days run from midnight UTC. */
export async function exchangeBars({ ask }: ExchangeClient, symbol: string, from: Day, through: Day): Promise<Bar[]> {
  const bars = new Map<Day, Bar>();
  for (let start = from; start <= through; start = addDays(start, PAGE_DAYS)) {
    const candles = await ask((exchange) => exchange.fetchOHLCV(symbol, "1d", Date.parse(start), PAGE_DAYS));
    for (const [time = 0, open = 0, high = 0, low = 0, close = 0, volume = null] of candles) {
      const date = utcDay(time);
      if (date <= through) bars.set(date, { date, symbol, open, high, low, close, volume });
    }
  }
  return [...bars.values()];
}

/** Null for a pair that the exchange does not trade. */
export function exchangeLots({ ask }: ExchangeClient, symbol: string): Promise<Lots | null> {
  return ask(async ({ markets }) => {
    const market = markets?.[symbol];
    if (!market?.active) return null;
    const text = (figure: number | undefined): string => decimal(figure ?? 0).toString();
    const { precision, limits } = market;
    return {
      lot: text(precision.amount),
      tick: text(precision.price),
      minQuantity: text(limits.amount?.min),
      minNotional: text(limits.cost?.min),
    };
  });
}

export function exchangePolled({ ask }: ExchangeClient): QuoteSource {
  return polled(POLL_EVERY_MS, async (symbols, { onQuote }) => {
    const tickers = await ask((exchange) =>
      exchange.fetchTickers(symbols.filter((symbol) => exchange.markets?.[symbol])),
    );
    for (const [symbol, { last = 0, timestamp = 0 }] of Object.entries(tickers))
      onQuote({ symbol, price: last, at: timestamp });
  });
}

import { TimeFrame } from "@alpacahq/alpaca-trade-api";
import { untilAborted } from "@/server/platform/waiting";
import { polled, type QuoteSource } from "@/server/trading/live/quotes";
import { addDays, dayStart, exchangeTime, sessionClose, utcDay } from "@/server/trading/market/calendar";
import type { Bar, CorporateAction, Day } from "@/server/trading/market/rows";
import { alpacaClient } from "./alpaca";
import { addressOf, type Link } from "./link";

const POLL_EVERY_MS = 5_000;
/** Alpaca files an action under the day it is processed, which for a dividend is weeks after the ex-date. */
const PROCESSED_WITHIN_DAYS = 90;

/** Prices as traded. The whole market's are free once they are 15 minutes old. */
export async function alpacaBars(link: Link, symbols: string[], from: Day, through: Day): Promise<Bar[]> {
  const bySymbol = await alpacaClient(link).marketData.getStockBars({
    symbols,
    timeframe: TimeFrame.Day,
    adjustment: "raw",
    feed: "sip",
    limit: 10_000,
    start: new Date(dayStart(from)),
    end: new Date(sessionClose(through)),
  });
  return Object.entries(bySymbol).flatMap(([symbol, bars]) =>
    bars.map(({ timestamp, open, high, low, close, volume }) => {
      return { date: exchangeTime(timestamp.getTime()).date, symbol, open, high, low, close, volume };
    }),
  );
}

export async function alpacaActions(link: Link, symbols: string[], from: Day, today: Day): Promise<CorporateAction[]> {
  const {
    forwardSplits = [],
    reverseSplits = [],
    cashDividends = [],
  } = await alpacaClient(link).marketData.collectCorporateActions({
    symbols,
    types: "forward_split,reverse_split,cash_dividend",
    start: new Date(from),
    end: new Date(addDays(today, PROCESSED_WITHIN_DAYS)),
  });
  const action = (
    type: CorporateAction["type"],
    { symbol, exDate }: { symbol: string; exDate: Date },
    value: number,
  ): CorporateAction => ({ date: utcDay(exDate.getTime()), symbol, type, value });
  return [
    ...[...forwardSplits, ...reverseSplits].map((split) => action("split", split, split.newRate / split.oldRate)),
    ...cashDividends.map((dividend) => action("dividend", dividend, dividend.rate)),
  ].filter(({ date, value }) => date >= from && date <= today && value > 0);
}

/** Live prices are IEX's, which every plan has. */
export function alpacaPolled(link: Link): QuoteSource {
  const { stocks } = alpacaClient(link).marketData;
  return polled(POLL_EVERY_MS, async (symbols, { onQuote }) => {
    const { trades } = await stocks.stockLatestTrades({ symbols: symbols.join(), feed: "iex" });
    for (const [symbol, { p: price, t }] of Object.entries(trades)) onQuote({ symbol, price, at: t.getTime() });
  });
}

export function alpacaStream(link: Link): QuoteSource {
  return async (symbols, { onQuote, onTrouble, signal }) => {
    const url = addressOf("wss://stream.data.alpaca.markets/v2/iex");
    // By default the SDK gives up after ten tries.
    const stream = alpacaClient(link).marketData.stockStream({ url, maxReconnectAttempts: -1 });
    stream
      .onError(onTrouble)
      .onTrade(({ symbol, price, timestamp }) => onQuote({ symbol, price, at: timestamp.getTime() }));
    stream.subscribeForTrades(symbols);
    stream.connect();
    await untilAborted(signal);
    stream.disconnect();
  };
}

import type { Database } from "@/db/client";
import type { LiveFeed } from "@/server/orchestrator/config";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { sha256 } from "@/server/platform/hash";
import type { Broker } from "@/server/trading/brokers/broker";
import { paperLedger } from "@/server/trading/brokers/paper-ledger";
import { paperVenue } from "@/server/trading/brokers/paper-venue";
import { type Venue, venueBroker } from "@/server/trading/brokers/venue";
import { alpacaPolled, alpacaStream } from "@/server/trading/connectors/alpaca-data";
import { alpacaVenue } from "@/server/trading/connectors/alpaca-venue";
import { exchangeClient } from "@/server/trading/connectors/exchange";
import { exchangePolled } from "@/server/trading/connectors/exchange-data";
import { exchangeVenue } from "@/server/trading/connectors/exchange-venue";
import { finnhubPolled, finnhubStream } from "@/server/trading/connectors/finnhub";
import { coinHistory, type History, shareHistory } from "@/server/trading/connectors/history";
import { FOR_DATA, FOR_ORDERS, type Keys, type Link, reasonWithout } from "@/server/trading/connectors/link";
import { QUOTE_FEEDS, type QuoteFeed, venueOf } from "@/server/trading/connectors/services";
import { type Edition, type Hours, hoursOf } from "@/server/trading/live/hours";
import { QuoteCache, type QuoteSource } from "@/server/trading/live/quotes";
import { keysOf } from "./keys";

/** All that a live desk gets from outside. The keys stay inside these functions, out of any agent's reach. */
export interface Sources extends Pick<Venue, "holdings"> {
  hours: Hours;
  quotes: QuoteCache;
  broker: Broker;
  history(edition: Edition): Promise<History>;
  explain(error: unknown): string;
}

type DeskKeys = Record<"venue" | "finnhub", Keys | undefined>;

const QUOTE_SOURCES: Record<QuoteFeed, (link: Link) => QuoteSource> = {
  "alpaca-polled": alpacaPolled,
  "alpaca-stream": alpacaStream,
  "finnhub-polled": finnhubPolled,
  "finnhub-stream": finnhubStream,
  binance: (link) => exchangePolled(exchangeClient("binance", link)),
  okx: (link) => exchangePolled(exchangeClient("okx", link)),
};

const NO_KEYS: Keys = { key: "" };
const caches = new Map<string, QuoteCache>();

function sharedQuotes(feed: QuoteFeed, link: Link): QuoteCache {
  const id = sha256(JSON.stringify([feed, link]));
  return caches.getOrInsertComputed(id, () => new QuoteCache(QUOTE_SOURCES[feed](link), QUOTE_FEEDS[feed].freshForMs));
}

export async function keysFor(db: Database, feed: LiveFeed): Promise<DeskKeys> {
  return { venue: await keysOf(db, venueOf(feed)), finnhub: await keysOf(db, { service: "finnhub", isReal: false }) };
}

export function sourcesFor(db: Database, { id, createdAt }: DeskRecord, feed: LiveFeed, keys: DeskKeys): Sources {
  const { symbols, account } = feed;
  const { service, isReal } = venueOf(feed);
  const explain = (error: unknown): string => reasonWithout(Object.values(keys), error);
  const hours = hoursOf(service);
  // An exchange's prices need no keys. Its sandbox has prices of its own, which only a sandbox account must follow.
  const data: Link =
    service === "alpaca"
      ? { ...FOR_DATA, keys: required(keys.venue, "keys of Alpaca"), isReal }
      : { ...FOR_DATA, keys: NO_KEYS, isReal: account !== "sandbox" };
  const finnhub = keys.finnhub && { ...FOR_DATA, keys: keys.finnhub, isReal: false };
  const quotes = sharedQuotes(
    feed.quotes,
    QUOTE_FEEDS[feed.quotes].service === "finnhub" ? required(finnhub, "key of Finnhub") : data,
  );

  function outsideVenue(): Venue {
    const link = { ...FOR_ORDERS, keys: required(keys.venue, "keys of the broker"), isReal };
    return service === "alpaca" ? alpacaVenue(link) : exchangeVenue(exchangeClient(service, link), symbols);
  }
  const venue = account === "paper" ? paperVenue(db, hours, (symbol) => quotes.latest(symbol)) : outsideVenue();
  return {
    hours,
    quotes,
    explain,
    holdings: venue.holdings,
    broker: venueBroker({ venue, hours, explain, ledger: paperLedger(db, id), salt: createdAt.toISOString() }),
    history: (edition) =>
      service === "alpaca"
        ? shareHistory(data, finnhub, symbols, edition)
        : coinHistory(exchangeClient(service, data), symbols, edition),
  };
}

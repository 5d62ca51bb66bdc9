import type { Edition } from "@/server/trading/live/hours";
import { addDays } from "@/server/trading/market/calendar";
import { Market } from "@/server/trading/market/market";
import { ROW_ORDER } from "@/server/trading/market/row-order";
import { type Bar, BENCHMARK, barsOnly, type MarketData } from "@/server/trading/market/rows";
import type { Lots } from "@/server/trading/orders/terms";
import { alpacaActions, alpacaBars } from "./alpaca-data";
import type { ExchangeClient } from "./exchange";
import { exchangeBars, exchangeLots } from "./exchange-data";
import { earningsOf, fundamentalsOf, newsOf, profileOf } from "./finnhub-research";
import type { Link } from "./link";

/** Enough for a 200-day mean and a year of volatility before it. */
const HISTORY_DAYS = 730;
const WHOLE_SHARES: Lots = { lot: "1", tick: null, minQuantity: "1", minNotional: "0" };

/** What a live desk knows, apart from today's prices. */
export interface History extends Edition {
  market: Market;
  lots: Record<string, Lots>;
  /** Why some research is missing. The desk goes on, and the analysts who need it abstain. */
  researchFailure?: unknown;
}

function pricesOnly(bars: Bar[], { closed }: Edition): MarketData {
  const sound = bars.filter(
    ({ date, open, high, low, close }) => date <= closed && Math.min(open, high, low, close) > 0,
  );
  return barsOnly(sound.sort(ROW_ORDER.bars));
}

async function addResearch(data: MarketData, link: Link, { today }: Edition): Promise<void> {
  for (const instrument of data.instruments.filter(({ symbol }) => symbol !== BENCHMARK)) {
    const { symbol } = instrument;
    Object.assign(instrument, await profileOf(link, symbol));
    data.news.push(...(await newsOf(link, symbol, today)));
    data.earnings.push(...(await earningsOf(link, symbol, today)));
    data.fundamentals.push(...(await fundamentalsOf(link, symbol)));
  }
}

export async function shareHistory(
  alpaca: Link,
  finnhub: Link | undefined,
  symbols: string[],
  edition: Edition,
): Promise<History> {
  const { today, closed } = edition;
  const [all, from] = [[...symbols, BENCHMARK], addDays(today, -HISTORY_DAYS)];
  const data = pricesOnly(await alpacaBars(alpaca, all, from, closed), edition);
  data.actions = (await alpacaActions(alpaca, all, from, today)).sort(ROW_ORDER.actions);
  const researchFailure = finnhub && (await addResearch(data, finnhub, edition).catch((error: unknown) => error));
  data.news.sort(ROW_ORDER.news);
  data.earnings.sort(ROW_ORDER.earnings);
  data.fundamentals.sort(ROW_ORDER.fundamentals);
  const lots = Object.fromEntries(symbols.map((symbol) => [symbol, WHOLE_SHARES]));
  return { ...edition, market: new Market(data, today), lots, researchFailure };
}

export async function coinHistory(client: ExchangeClient, pairs: string[], edition: Edition): Promise<History> {
  const lots: History["lots"] = {};
  const bars: Bar[] = [];
  for (const pair of pairs) {
    const listed = await exchangeLots(client, pair);
    if (!listed) continue;
    lots[pair] = listed;
    bars.push(...(await exchangeBars(client, pair, addDays(edition.today, -HISTORY_DAYS), edition.closed)));
  }
  return { ...edition, market: new Market(pricesOnly(bars, edition), edition.today), lots };
}

import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { positiveAmountSchema } from "@/server/trading/money";
import { rulesSchema } from "@/server/trading/orders/terms";

const price = z.number().positive();

export const BarClosed = defineEvent({
  name: "market.bar",
  kind: "perception",
  domain: "market",
  tags: ["price"],
  schema: z.object({ open: price, high: price, low: price, close: price, volume: z.number().nullable() }),
});

export const EarningsReleased = defineEvent({
  name: "market.earnings",
  kind: "perception",
  domain: "market",
  tags: ["earnings"],
  schema: z.object({ date: z.string(), epsEstimate: z.number().nullable(), epsActual: z.number().nullable() }),
});

interface Story {
  date: string;
  source: string;
  headline?: string | null;
  url?: string | null;
}

/** The same story carried by two sources is one piece of news. */
export function storyKey({ date, source, headline, url }: Story): string {
  return url ?? headline ?? `${date} ${source}`;
}

export const NewsPublished = defineEvent({
  name: "market.news",
  kind: "perception",
  domain: "market",
  tags: ["news"],
  schema: z.object({
    symbol: z.string(),
    date: z.string(),
    source: z.string(),
    sentiment: z.number(),
    headline: z.string().optional(),
    url: z.string().optional(),
  }),
  identity: (news) => `${news.symbol} ${storyKey(news)}`,
});

export const MarketOpened = defineEvent({
  name: "clock.opened",
  kind: "perception",
  domain: "clock",
  schema: z.object({ date: z.string() }),
});

export const CorporateActionApplied = defineEvent({
  name: "clock.corporate-action",
  kind: "perception",
  domain: "clock",
  schema: z.object({ symbol: z.string(), type: z.enum(["split", "dividend"]), value: positiveAmountSchema }),
});

export const MarketClosed = defineEvent({
  name: "clock.closed",
  kind: "perception",
  domain: "clock",
  schema: z.object({
    closes: z.record(z.string(), price),
    /** The next close, after which these prices are stale. */
    freshUntil: z.number(),
    /** The benchmark's change today, or without one the mean change of all instruments. */
    benchmarkChange: z.number(),
    /** When it closed, where a live desk hears of it later. */
    at: z.number().optional(),
  }),
});

/** A price between closes. */
export const Quoted = defineEvent({
  name: "clock.quoted",
  kind: "perception",
  domain: "clock",
  schema: z.object({ symbol: z.string(), price, freshUntil: z.number() }),
});

export const RulesListed = defineEvent({
  name: "clock.rules-listed",
  kind: "perception",
  domain: "clock",
  schema: z.object({ rules: z.record(z.string(), rulesSchema) }),
});

/** On a live desk, these symbols have had their turn today. */
export const DecidingBegan = defineEvent({
  name: "clock.deciding",
  kind: "perception",
  domain: "clock",
  schema: z.object({ symbols: z.array(z.string()) }),
});

/** The trading days over which a forecast is judged. */
export const HORIZON_DAYS = 5;

export const HorizonReached = defineEvent({
  name: "clock.horizon",
  kind: "perception",
  domain: "clock",
  schema: z.object({
    /** The close, five trading days ago, whose forecasts can now be scored. */
    from: z.number(),
    /** Each instrument's return since then, adjusted for splits. */
    returns: z.record(z.string(), z.number()),
  }),
});

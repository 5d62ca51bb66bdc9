import { z } from "zod";
import type { Json } from "@/server/platform/json";
import { round } from "@/server/platform/numbers";
import { changeOver, tradedOn } from "@/server/trading/market/figures";
import type { Market } from "@/server/trading/market/market";
import type { Day } from "@/server/trading/market/rows";
import { volatilityOf } from "@/server/trading/portfolio/risk-figures";
import type { Source, Tool } from "./model";

const MAX_LISTED = 50;
const MAX_STORIES = 15;
const MACRO_SERIES = ["vix", "ust_10y", "ust_2y", "unemployment", "cpi"];

/** A tool whose input is checked, so that the model is told what was wrong with a call. */
export function defineTool<Input>(
  name: string,
  description: string,
  schema: z.ZodType<Input>,
  answer: (input: Input) => { result: unknown; sources?: Source[] },
): Tool {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, { io: "input" });
  return {
    name,
    description,
    parameters,
    async call(input) {
      const { data, error } = schema.safeParse(input);
      if (error) throw new Error(z.prettifyError(error));
      const { result, sources } = answer(data);
      return { result: result as Json, sources };
    },
  };
}

/** The desk's own data as it stood after one day's close. Nothing later can be reached through these. */
export function marketTools(market: Market, day: Day): Tool[] {
  const view = market.asOf(day);
  const traded = tradedOn(market, day);
  const ticker = z
    .string()
    .trim()
    .toUpperCase()
    .refine((symbol) => traded.includes(symbol), "No such ticker is traded here");
  const company = z.object({ ticker });
  const identity = (symbol: string): Record<string, string> => ({
    ticker: symbol,
    company: market.nameOf(symbol),
    sector: view.sector(symbol),
  });

  function quote(symbol: string): object {
    const spans = Object.entries({ week: 5, month: 21, quarter: 63, year: 252 });
    const changes = spans.map(([span, days]) => [span, changeOver(view, symbol, days)] as const);
    return {
      ...identity(symbol),
      price: view.bars(symbol).latest()?.close,
      change: Object.fromEntries(changes.map(([span, change]) => [span, change === null ? null : round(change)])),
      volatility: round(volatilityOf(view, symbol)),
    };
  }

  return [
    defineTool(
      "search_instruments",
      "Finds instruments that can be traded, by ticker, company or sector. An empty query lists them.",
      z.object({ query: z.string().default(""), skip: z.int().min(0).default(0) }),
      ({ query, skip }) => {
        const found = traded
          .map(identity)
          .filter((row) => Object.values(row).join(" ").toLowerCase().includes(query.toLowerCase()));
        return { result: { total: found.length, instruments: found.slice(skip, skip + MAX_LISTED) } };
      },
    ),
    defineTool(
      "get_prices",
      "The last close of each ticker, its past changes as fractions, and its annualised volatility.",
      z.object({ tickers: z.array(ticker).min(1).max(MAX_LISTED) }),
      ({ tickers }) => ({ result: tickers.map(quote) }),
    ),
    defineTool(
      "get_fundamentals",
      "A company's latest annual reports, earnings releases and splits.",
      company,
      ({ ticker: symbol }) => ({
        result: {
          reports: view.fundamentals(symbol).last(3),
          earnings: view.earnings(symbol).last(4),
          splits: view
            .actions(symbol)
            .from(0)
            .filter(({ type }) => type === "split"),
        },
      }),
    ),
    defineTool("get_news", "A company's latest news, with sentiment from -1 to 1.", company, ({ ticker: symbol }) => {
      const stories = view.news(symbol).last(MAX_STORIES);
      return {
        result: stories.map(({ date, source, sentiment, headline, url }) => ({
          date,
          source,
          sentiment,
          headline,
          url,
        })),
        sources: stories.flatMap(({ url, headline }) => (url ? [{ url, title: headline ?? undefined }] : [])),
      };
    }),
    defineTool(
      "get_economy",
      "The latest readings of the VIX, Treasury yields, unemployment and prices.",
      z.object({}),
      () => ({
        result: MACRO_SERIES.flatMap((series) => view.macro(series).last(3)).map(({ series, date, value }) => ({
          series,
          date,
          value,
        })),
      }),
    ),
  ];
}

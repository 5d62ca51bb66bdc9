import { linksIn, pageOf } from "@/server/agents/models/links";
import type { ToolUse } from "@/server/agents/models/transcript";
import { tradedOn } from "@/server/trading/market/figures";
import type { Market } from "@/server/trading/market/market";
import type { Day } from "@/server/trading/market/rows";
import type { Choice, Findings } from "./answers";
import type { Situation } from "./brief";
import { REASONING_FIELDS } from "./terms";

/** Enough for a price that was rounded to cents, and no more. */
const PRICE_TOLERANCE = { dollars: 0.0051, share: 0.0005 };
const LEGAL_WORDS =
  /\b(the|inc|incorporated|corp|corporation|co|company|and|ltd|limited|plc|group|holdings|com|class \w)\b/g;

function wordsOf(name: string): string[] {
  const plain = name.toLowerCase().replaceAll(/['’]/g, "").replace(LEGAL_WORDS, " ");
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Whether one name begins with all the words of the other, so that "Cisco Systems, Inc." is Cisco. */
export function isSameCompany(a: string, b: string): boolean {
  const begins = (long: string[], short: string[]): boolean =>
    long.some((_, index) => long.slice(0, index + 1).join("") === short.join(""));
  return a === b || begins(wordsOf(a), wordsOf(b)) || begins(wordsOf(b), wordsOf(a));
}

export function retrievedBy(used: readonly ToolUse[]): string[] {
  return [...new Set(used.flatMap(({ sources }) => sources.map(({ url }) => url)))];
}

function unretrieved(cited: readonly string[], prose: readonly string[], retrieved: readonly string[]): string[] {
  // Prose is searched for links as tools' answers are, so an address with brackets in it is cut alike in both.
  const pages = new Set([...retrieved, ...retrieved.flatMap(linksIn)].map(pageOf));
  return [...new Set([...cited, ...prose.flatMap(linksIn)])]
    .filter((link) => !pages.has(pageOf(link)))
    .map((link) => `${link} was not retrieved in this run. Cite only what a tool returned.`);
}

/** What in the research disagrees with the feed, or with what the tools returned. */
export function groundResearch(
  { summary, candidates }: Findings,
  market: Market,
  day: Day,
  retrieved: readonly string[],
): string[] {
  const traded = tradedOn(market, day);
  const view = market.asOf(day);
  const faults = candidates.flatMap(({ ticker, company, price }) => {
    const close = view.bars(ticker).latest()?.close;
    if (close === undefined || !traded.includes(ticker)) return `${ticker} is not a ticker that is traded here.`;
    const name = market.nameOf(ticker);
    // Data without names cannot contradict one.
    const isNamed = name === ticker || isSameCompany(company, name);
    const isPriced = Math.abs(price - close) <= Math.max(PRICE_TOLERANCE.dollars, close * PRICE_TOLERANCE.share);
    return [
      ...(isNamed ? [] : [`${ticker} is ${name}, not ${company}.`]),
      ...(isPriced ? [] : [`The price of ${ticker} is ${close}, not ${price}.`]),
    ];
  });
  const prose = [summary, ...candidates.map(({ thesis }) => thesis)];
  return [
    ...faults,
    ...unretrieved(
      candidates.flatMap(({ sources }) => sources),
      prose,
      retrieved,
    ),
  ];
}

/** Sizes are not judged here. They are for the gate, which the model cannot argue with. */
export function groundChoice(
  choice: Choice,
  { candidates }: Findings,
  { holdings }: Situation,
  retrieved: readonly string[],
): string[] {
  const { action, ticker, forecasts } = choice;
  const held = holdings.map((holding) => holding.ticker);
  const known = [...held, ...candidates.map((candidate) => candidate.ticker)];
  const named = new Set([
    ...(action === "HOLD" ? [] : [ticker ?? ""]),
    ...forecasts.map((forecast) => forecast.ticker),
  ]);
  return [
    ...[...named]
      .filter((name) => !known.includes(name))
      .map((name) => `${name} is neither a candidate nor a holding.`),
    ...(action === "SELL" && !held.includes(ticker ?? "") ? [`${ticker} is not held, so it cannot be sold.`] : []),
    ...unretrieved(
      [],
      REASONING_FIELDS.map((field) => choice[field]),
      retrieved,
    ),
  ];
}

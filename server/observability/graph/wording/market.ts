import { Reconciled } from "@/server/governance/controls/reconciler";
import { formatLabel, formatNumber, formatPercent } from "@/server/platform/figures";
import {
  BarClosed,
  CorporateActionApplied,
  DecidingBegan,
  EarningsReleased,
  HorizonReached,
  MarketClosed,
  MarketOpened,
  NewsPublished,
  Quoted,
  RulesListed,
} from "@/server/trading/market/events";
import { count, price, signed, type Wording, wording } from "./wording";

export const MARKET: Wording[] = [
  wording(BarClosed, "market", ({ close, low, high }) => ({
    title: `Closed at ${price(close)}`,
    summary: `Range ${price(low)} to ${price(high)}`,
  })),
  wording(EarningsReleased, "market", ({ epsActual, epsEstimate }) => ({
    title: "Earnings released",
    summary: [
      epsActual === null ? "No figure" : `EPS ${formatNumber(epsActual, { digits: 2 })}`,
      epsEstimate === null ? "no estimate" : `${formatNumber(epsEstimate, { digits: 2 })} expected`,
    ].join(", "),
  })),
  wording(NewsPublished, "market", ({ sentiment, headline, source }) => ({
    title: `News, tone ${signed(sentiment)}`,
    summary: headline ?? `From ${source}`,
  })),
  wording(MarketOpened, "desk", ({ date }) => ({ title: "Market opened", summary: date })),
  wording(MarketClosed, "desk", ({ benchmarkChange }) => ({
    title: "Market closed",
    summary: `Benchmark ${formatPercent(benchmarkChange, { signed: true })}`,
  })),
  wording(CorporateActionApplied, "desk", ({ symbol, type, value }) => ({
    title: `${formatLabel(type)} on ${symbol}`,
    summary: type === "split" ? `${value} new shares for each old one` : `${price(value)} a share`,
  })),
  wording(Quoted, "desk", (quote) => ({ title: `${quote.symbol} quoted at ${price(quote.price)}` })),
  wording(RulesListed, "desk", ({ rules }) => ({
    title: "Lot sizes listed",
    summary: count(Object.keys(rules).length, "instrument"),
  })),
  wording(DecidingBegan, "desk", ({ symbols }) => ({ title: "Today's decisions began", summary: symbols.join(", ") })),
  wording(Reconciled, "desk", ({ differences }) => {
    const assets = Object.keys(differences).join(", ");
    return assets
      ? { title: "The broker and the books differ", summary: `In ${assets}` }
      : { title: "The broker and the books agree" };
  }),
  wording(HorizonReached, "desk", ({ returns }) => ({
    title: "Outcomes known",
    summary: `Five-day returns of ${count(Object.keys(returns).length, "instrument")}`,
  })),
];

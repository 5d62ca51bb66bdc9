import { mean } from "simple-statistics";
import type { Draft, PayloadOf } from "@/server/mesh/event";
import type { Input } from "@/server/mesh/input";
import { chance } from "@/server/platform/chance";
import { decimal } from "@/server/trading/money";
import type { Agent } from "@/server/workspace/agent";
import { nextTradingDay, sessionClose, sessionOpen } from "./calendar";
import {
  BarClosed,
  CorporateActionApplied,
  DecidingBegan,
  EarningsReleased,
  HORIZON_DAYS,
  HorizonReached,
  MarketClosed,
  MarketOpened,
  NewsPublished,
  Quoted,
  RulesListed,
} from "./events";
import type { AdjustedBar, Happenings, Market } from "./market";
import { BENCHMARK, type Day } from "./rows";

export const feed: Agent = {
  id: "feed",
  role: "Publishes prices, earnings, news and the passing of each trading day",
  space: "market",
  clearance: "public",
  ratePerMinute: Infinity,
  publishes: [
    BarClosed,
    EarningsReleased,
    NewsPublished,
    Quoted,
    RulesListed,
    DecidingBegan,
    MarketOpened,
    CorporateActionApplied,
    MarketClosed,
    HorizonReached,
  ],
  subscriptions: [],
};

/** One trading day as inputs. The broker's reports belong between the open and the close. */
export interface Session {
  open: Input;
  close: Input;
  /** One for each instrument with news of any kind. */
  triggers: Input[];
}

export function replaySession(market: Market, date: Day, seed: number): Session {
  // Cash goes to whoever asks first, so the order is drawn anew each day instead of favouring the letter A.
  const instruments = market.symbols
    .map((symbol) => ({ symbol, turn: chance(seed, date, symbol), ...market.happenings(symbol, date) }))
    .sort((a, b) => a.turn - b.turn);
  const bars = instruments.flatMap(({ bar }) => bar ?? []);
  const actions = instruments.flatMap(({ actions }) => actions.map(actionDraft));
  const view = market.asOf(date);
  const decisions = instruments
    .map((instrument) => ({ publisher: feed, opens: instrument.symbol, drafts: triggers(instrument) }))
    .filter(({ opens, drafts }) => drafts.length > 0 && view.bars(opens).length > 0);

  return {
    open: { publisher: feed, time: sessionOpen(date), drafts: [MarketOpened.draft({ date }), ...actions] },
    close: {
      publisher: feed,
      time: sessionClose(date),
      drafts: [MarketClosed.draft(closingOf(market, date, bars)), ...horizon(market, date, bars, sessionClose)],
    },
    triggers: decisions,
  };
}

function actionDraft({ symbol, type, value }: Happenings["actions"][number]): Draft {
  return CorporateActionApplied.draft({ symbol, type, value: decimal(value).toString() }, { subject: symbol });
}

export function triggers({ bar, earnings, news }: Happenings): Draft[] {
  return [
    ...(bar ? [BarClosed.draft(bar)] : []),
    ...earnings.map((release) => EarningsReleased.draft(release)),
    ...news.map((item) =>
      NewsPublished.draft({ ...item, headline: item.headline ?? undefined, url: item.url ?? undefined }),
    ),
  ];
}

export function closingOf(market: Market, date: Day, bars: readonly AdjustedBar[]): PayloadOf<typeof MarketClosed> {
  const benchmark = market.asOf(date).bars(BENCHMARK).latest();
  const changes = (benchmark ? [benchmark] : bars).filter((bar) => bar.date === date).map(({ change }) => change);
  return {
    closes: Object.fromEntries(bars.map(({ symbol, close }) => [symbol, close])),
    freshUntil: sessionClose(nextTradingDay(date)),
    benchmarkChange: changes.length > 0 ? mean(changes) : 0,
  };
}

export function horizon(
  market: Market,
  date: Day,
  bars: readonly AdjustedBar[],
  closeOf: (day: Day) => number,
): Draft[] {
  const from = market.sessionBefore(date, HORIZON_DAYS);
  if (!from) return [];
  const then = market.asOf(from);
  const returns = bars.flatMap(({ symbol, close, splitFactor }) => {
    const start = then.bars(symbol).latest();
    if (start?.date !== from) return [];
    return [[symbol, Number(((close * splitFactor) / (start.close * start.splitFactor) - 1).toFixed(8))] as const];
  });
  return [HorizonReached.draft({ from: closeOf(from), returns: Object.fromEntries(returns) })];
}

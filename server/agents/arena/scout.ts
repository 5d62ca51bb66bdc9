import { stretchOf } from "@/server/agents/price-figures";
import type { Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { BarClosed, EarningsReleased, NewsPublished } from "@/server/trading/market/events";
import { barChanges } from "@/server/trading/market/figures";
import type { MarketAccess, MarketView } from "@/server/trading/market/market";
import { positionIn } from "@/server/trading/portfolio/book";
import { DecisionClosed } from "@/server/transactions/decisions";
import { type Agent, type Events, on, onTagged } from "@/server/workspace/agent";
import { SignalSpotted, Triggered } from "./events";
import { STRONG_NEWS } from "./strategies/event-driven";
import type { SignalKind } from "./terms";

export const SCOUT = { id: "scout", space: "research" } as const;

const SHARP = 2;
const REVIEW_EVERY_DAYS = 5;

/** Today's change, in standard deviations of the last 60 days' changes. */
export function joltOf(market: MarketView, symbol: string): number {
  return stretchOf(barChanges(market, symbol, 60));
}

function kindOf(events: Events, market: MarketView, state: StateReader): SignalKind | undefined {
  const symbol = required(events[0].subject, "subject");
  if (!events.some(BarClosed.is)) return undefined;
  if (events.some(EarningsReleased.is)) return "earnings";
  const jolt = joltOf(market, symbol);
  if (Math.abs(jolt) >= SHARP) return jolt < 0 ? "slump" : "surge";
  if (positionIn(state, symbol) && market.session % REVIEW_EVERY_DAYS === 0) return "review";
  return events.filter(NewsPublished.is).some(({ payload }) => Math.abs(payload.sentiment) >= STRONG_NEWS)
    ? "news"
    : undefined;
}

export function scout(market: MarketAccess): Agent {
  return {
    ...SCOUT,
    role: "Picks out the days on which an instrument gives the strategies something to weigh",
    clearance: "confidential",
    publishes: [SignalSpotted, Triggered, DecisionClosed],
    subscriptions: [
      onTagged([BarClosed, EarningsReleased, NewsPublished], (events, { state }): Draft => {
        const kind = kindOf(events, market(state), state);
        return kind
          ? SignalSpotted.draft({ kind })
          : DecisionClosed.draft({ result: "no-signal", reason: "A quiet day" });
      }),
      on(Triggered, () => SignalSpotted.draft({ kind: "request" })),
    ],
  };
}

import { z } from "zod";
import { PersonAnswered, RequestOpened } from "@/server/governance/approvals/requests";
import { tradeDetailOf } from "@/server/governance/approvals/trade-request";
import { defineEvent } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { HorizonReached, MarketClosed } from "@/server/trading/market/events";
import type { Side } from "@/server/trading/orders/terms";
import { type Agent, on } from "@/server/workspace/agent";

/** How a trade that a person answered would have done in five trading days, whatever they said. */
export const AnswerJudged = defineEvent({
  name: "trust.hindsight",
  kind: "inference",
  domain: "trust",
  classification: "confidential",
  /** `gain` is the instrument's return for a buy, and the loss avoided for a sale. */
  schema: z.object({ request: z.int(), gain: z.number() }),
});

interface Asked {
  symbol: string;
  side: Side;
  /** The last close before it was asked. */
  from: number;
  isAnswered: boolean;
}

export const askedTrades = defineProjection<{ lastClose: number; asked: Record<number, Asked> }>(
  "asked-trades",
  () => ({ lastClose: 0, asked: {} }),
  (on) => [
    on(MarketClosed, (state, { time, payload }) => {
      state.lastClose = payload.at ?? time;
    }),
    on(RequestOpened, ({ asked, lastClose }, { seq, payload }) => {
      if (payload.topic !== "trade") return;
      const { symbol, side } = tradeDetailOf(payload).terms;
      asked[seq] = { symbol, side, from: lastClose, isAnswered: false };
    }),
    on(PersonAnswered, ({ asked }, { payload }) => {
      const trade = asked[payload.request];
      if (trade) trade.isAnswered = true;
    }),
    on(HorizonReached, ({ asked }, { payload }) => {
      for (const [request, { from }] of Object.entries(asked)) if (from < payload.from) delete asked[Number(request)];
    }),
  ],
);

/** Zero before the desk's first close. */
export function lastCloseAt(state: StateReader): number {
  return state.read(askedTrades).lastClose;
}

export const hindsight: Agent = {
  id: "hindsight",
  role: "Scores people's answers on trades, once the outcome is known",
  space: "risk",
  clearance: "restricted",
  publishes: [AnswerJudged],
  subscriptions: [
    on(HorizonReached, ({ payload }, { state }) =>
      Object.entries(state.read(askedTrades).asked).flatMap(([request, { symbol, side, from, isAnswered }]) => {
        const change = payload.returns[symbol];
        if (!isAnswered || from !== payload.from || change === undefined) return [];
        return AnswerJudged.draft({ request: Number(request), gain: side === "buy" ? change : 0 - change });
      }),
    ),
  ],
};

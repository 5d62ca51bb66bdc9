import { closesOf } from "@/server/agents/price-figures";
import type { PayloadOf } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import { clamp, round } from "@/server/platform/numbers";
import type { MarketAccess } from "@/server/trading/market/market";
import { decimal, sum } from "@/server/trading/money";
import { OrderFilled } from "@/server/trading/orders/events";
import type { Side } from "@/server/trading/orders/terms";
import { book, positionIn } from "@/server/trading/portfolio/book";
import { type Agent, onAll } from "@/server/workspace/agent";
import { Attested } from "./events";
import { arenaRecords } from "./records";

/** A gain of this much scores 1 on return. A loss of it scores 0, as does a dip of it on risk. */
const FULL_SCALE = 0.2;

type Marks = Pick<PayloadOf<typeof Attested>["backers"][number], "scores" | "score">;

/** `closes` run from the close at which the buy was decided to that at which the sale was. */
export function scoreTrade(side: Side, gain: number, closes: readonly number[]): Marks {
  const [entry = 1, exit = 1] = [closes[0], closes.at(-1)];
  const [low, high] = [Math.min(...closes), Math.max(...closes)];
  const timing = high > low ? (side === "buy" ? high - entry : exit - low) / (high - low) : 0.5;
  const scores = {
    return: round(clamp(0.5 + gain / (2 * FULL_SCALE), 0, 1)),
    timing: round(timing),
    risk: round(clamp(1 - (1 - low / entry) / FULL_SCALE, 0, 1)),
  };
  return { scores, score: round(0.5 * scores.return + 0.25 * scores.timing + 0.25 * scores.risk) };
}

export function attestor(market: MarketAccess): Agent {
  return {
    id: "attestor",
    role: "Puts each sale's realised profit on the record of the strategies that voted for the trade",
    space: "portfolio",
    clearance: "confidential",
    publishes: [Attested],
    subscriptions: [
      onAll(OrderFilled, (fills, { state }) => {
        const { symbol, side, decidedOn } = fills[0].payload;
        if (side === "buy") return undefined;
        const records = state.read(arenaRecords);
        const holding = required(records.holdings[symbol], "holding");
        const { realised } = state.read(book);
        const profit = decimal(realised).minus(records.realised);
        const received = sum(
          fills.map(({ payload }) => decimal(payload.quantity).times(payload.price).minus(payload.fee)),
        );
        const gain = round(profit.div(received.minus(profit)).toNumber(), 6);

        const bars = market(state).bars(symbol).from(0);
        const [first, last] = [
          bars.findLastIndex(({ date }) => date < holding.since),
          bars.findLastIndex(({ date }) => date <= decidedOn),
        ];
        const closes = closesOf(market(state), symbol, bars.length - first).slice(0, last - first + 1);
        // A strategy that voted for both ends is scored once, as a buyer.
        const backers = Object.entries({ ...holding.sell, ...holding.buy }).map(([strategy, backing]) => ({
          strategy,
          ...backing,
          ...scoreTrade(strategy in holding.buy ? "buy" : "sell", gain, closes),
        }));
        return Attested.draft({
          profit: profit.toString(),
          realised,
          return: gain,
          isSoldOut: !positionIn(state, symbol),
          backers,
        });
      }),
    ],
  };
}

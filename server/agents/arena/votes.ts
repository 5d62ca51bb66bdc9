import { mean } from "simple-statistics";
import { sharesFor } from "@/server/agents/filing";
import type { Opinion } from "@/server/agents/opinions";
import type { PollRule } from "@/server/consensus/tally";
import type { StateReader } from "@/server/mesh/projection";
import { round } from "@/server/platform/numbers";
import { type Amount, Decimal, decimal, sum } from "@/server/trading/money";
import type { Side } from "@/server/trading/orders/terms";
import { positionIn } from "@/server/trading/portfolio/book";
import { weightOf } from "@/server/trading/portfolio/position-cap";
import type { Call, Strategy } from "./strategies/strategy";

/** Strategies that time out have failed, so no ballot here is late. */
export const HEAD_COUNT: PollRule = { method: "head-count", least: 1, deadlineMs: 0 };

/** A buy is from 2% to 5% of NAV, by the strategy's appetite for risk. */
const [LEAST_BUY, MOST_BUY] = [0.02, 0.05];
const FULL_POSITION = 0.06;

export type Vote = Opinion & { symbol: string; quantity: Amount };

/** A call in shares. Desks are long only, so a call that the book leaves nothing to do for becomes a Hold. */
export function voteOf({ size, keep = 0, ...call }: Call, { disposition }: Strategy, state: StateReader): Vote {
  const { symbol, option, reason } = call;
  const hold = (why: string): Vote => ({
    ...call,
    option: "hold",
    quantity: "0",
    reason: `${reason.replace(/\.$/, "")}, but ${why}`,
  });
  if (option === "hold") return { ...call, quantity: "0" };
  if (option === "sell") {
    const spare = decimal(positionIn(state, symbol)?.quantity ?? 0).minus(sharesFor(keep, symbol, state));
    return spare.gt(0) ? { ...call, quantity: spare.toString() } : hold("there is nothing to sell");
  }
  if (weightOf(state, symbol) >= FULL_POSITION) return hold("the desk has enough");
  const quantity = sharesFor(size ?? LEAST_BUY + (MOST_BUY - LEAST_BUY) * disposition.riskAppetite, symbol, state);
  return quantity === "0" ? hold("one share costs too much") : { ...call, quantity };
}

/** What the strategies on one side ask for together. */
export interface Camp {
  side: Side;
  voted: Amount;
  lot: Amount;
  confidence: number;
  backers: string[];
}

/** The quantity is the mean by routing score, in whole lots. Where all agree it stands, so a fraction can be sold out. */
export function campOf(
  side: Side,
  votes: readonly (Vote & { voter: string })[],
  scores: Record<string, number>,
  lot: Amount = "1",
): Camp {
  const own = votes.filter(({ option }) => option === side);
  const weighted = sum(own.map(({ voter, quantity }) => decimal(quantity).times(scores[voter] ?? 0)));
  const average = weighted.div(sum(own.map(({ voter }) => scores[voter] ?? 0)));
  const most = Decimal.max(...own.map(({ quantity }) => quantity));
  return {
    side,
    voted: (average.eq(most) ? most : average.toNearest(lot, Decimal.ROUND_DOWN)).toString(),
    lot,
    confidence: round(mean(own.map(({ confidence }) => confidence))),
    backers: own.map(({ voter }) => voter),
  };
}

import { mean } from "simple-statistics";
import { type Opinion, opinion } from "@/server/agents/opinions";
import { closesOf, moveWords, percent, stretchOf, stretchWords } from "@/server/agents/price-figures";
import { changeOver } from "@/server/trading/market/figures";
import type { MarketView } from "@/server/trading/market/market";

/** A trader sees the market alone: no holdings, and no other trader's vote. */
export interface RuleTrader {
  id: string;
  role: string;
  vote(symbol: string, market: MarketView): Opinion;
}

const HISTORY_DAYS = 60;
const TOO_NEW: Opinion = { option: "hold", confidence: 0, reason: "Too little price history" };

/** `read` gives a strength, at which 1 buys and -1 sells, and the reason. A Hold is surest where the strength is 0. */
function trader(id: string, role: string, read: (symbol: string, market: MarketView) => [number, string]): RuleTrader {
  return {
    id,
    role,
    vote(symbol, market) {
      if (market.bars(symbol).length <= HISTORY_DAYS) return TOO_NEW;
      const [strength, reason] = read(symbol, market);
      if (Math.abs(strength) < 1) return opinion("hold", 2 - 2 * Math.abs(strength), reason);
      return opinion(strength > 0 ? "buy" : "sell", strength, reason);
    },
  };
}

export const RULE_TRADERS: readonly RuleTrader[] = [
  trader("trend", "Votes with the gap between the 10-day and the 50-day mean", (symbol, market) => {
    const closes = closesOf(market, symbol, 50);
    const gap = mean(closes.slice(-10)) / mean(closes) - 1;
    return [gap / 0.04, `The 10-day mean is ${percent(gap)} ${gap < 0 ? "below" : "above"} the 50-day mean`];
  }),
  trader("breakout", "Votes with a price that has left its 60-day range", (symbol, market) => {
    const stretch = stretchOf(closesOf(market, symbol, HISTORY_DAYS));
    return [stretch / 2, stretchWords(stretch, "its 60-day mean")];
  }),
  trader("contrarian", "Votes against a sharp move of the last week", (symbol, market) => {
    const change = changeOver(market, symbol, 5) ?? 0;
    return [-change / 0.06, moveWords(change, 5)];
  }),
];

import type { StateReader } from "@/server/mesh/projection";
import type { MarketView } from "@/server/trading/market/market";
import { lastPrice } from "@/server/trading/market/tape";
import { decimal } from "@/server/trading/money";
import type { OpenOrder } from "@/server/trading/orders/open-orders";
import { positionIn } from "@/server/trading/portfolio/book";
import { boundedChange, type Lesson, type Setting } from "@/server/transactions/memory";
import { appetiteFor, cautionOn } from "./playbook-settings";

export const PORTFOLIO_AGENT = { id: "portfolio", space: "portfolio" } as const;

const PLAYBOOK = { scope: "workspace", owner: PORTFOLIO_AGENT.space } as const;
const SKILL = { scope: "agent", owner: PORTFOLIO_AGENT.id } as const;

/** Each entry raises the bar for the next in that name. A closed trade moves its sector's size, and a gain lowers the bar. */
export function lessonsFrom(
  { symbol, side, quantity }: OpenOrder,
  market: MarketView,
  state: StateReader,
): Omit<Lesson, "saga">[] {
  const learn = (
    slot: typeof PLAYBOOK | typeof SKILL,
    setting: Setting,
    step: number,
    reason: string,
  ): Omit<Lesson, "saga">[] => {
    const change = boundedChange(state, slot, setting, step);
    return change === 0 ? [] : [{ ...slot, key: setting.key, change, reason }];
  };
  if (side === "buy") return learn(SKILL, cautionOn(symbol), 0.01, `Bought ${symbol}`);

  const position = positionIn(state, symbol);
  const price = lastPrice(state, symbol)?.price;
  if (!position || price === undefined || decimal(quantity).lt(position.quantity)) return [];
  const appetite = appetiteFor(market.sector(symbol));
  if (decimal(quantity).times(price).lt(position.cost))
    return learn(PLAYBOOK, appetite, -0.05, `Closed ${symbol} at a loss`);
  const reason = `Closed ${symbol} at a gain`;
  return [...learn(PLAYBOOK, appetite, 0.05, reason), ...learn(SKILL, cautionOn(symbol), -0.05, reason)];
}

import type { StateReader } from "@/server/mesh/projection";
import type { MarketView } from "@/server/trading/market/market";
import { lastPrice } from "@/server/trading/market/tape";
import { decimal } from "@/server/trading/money";
import type { OpenOrder } from "@/server/trading/orders/open-orders";
import { positionIn } from "@/server/trading/portfolio/book";
import { boundedChange, type Lesson, type Setting } from "@/server/transactions/memory";

export const PORTFOLIO_AGENT = { id: "portfolio", space: "portfolio" } as const;

/** The mean of bull and bear at which the desk buys, and at which it sells out. */
export const ENTRY_STANCE: Setting = { key: "entry-stance", initial: 0.7, min: 0.5, max: 1 };
export const EXIT_STANCE: Setting = { key: "exit-stance", initial: 0.3, min: 0, max: 0.5 };

/** The share of the largest order that the desk puts into one buy in a sector. */
export function appetiteFor(sector: string): Setting {
  return { key: `size:${sector}`, initial: 0.8, min: 0.4, max: 1 };
}

/** How much more than the entry stance the agent wants before it buys a name again. */
export function cautionOn(symbol: string): Setting {
  return { key: `caution:${symbol}`, initial: 0, min: 0, max: 0.1 };
}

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

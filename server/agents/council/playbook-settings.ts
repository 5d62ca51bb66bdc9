import type { Setting } from "@/server/transactions/memory";

/** The bull's stance at which a buy is proposed, and the bear's at which an exit is. */
export const ENTRY_STANCE: Setting = { key: "entry-stance", initial: 0.85, min: 0.5, max: 1 };
export const EXIT_STANCE: Setting = { key: "exit-stance", initial: 0.2, min: 0, max: 0.5 };

/** The share of the largest order that the desk puts into one buy in a sector. */
export function appetiteFor(sector: string): Setting {
  return { key: `size:${sector}`, initial: 0.8, min: 0.4, max: 1 };
}

/** How much more than the entry stance the agent wants before it buys a name again. */
export function cautionOn(symbol: string): Setting {
  return { key: `caution:${symbol}`, initial: 0, min: 0, max: 0.1 };
}

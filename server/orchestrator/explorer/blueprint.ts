import { type DeskConfig, deskConfigSchema } from "@/server/orchestrator/config";
import { composeDesk } from "@/server/orchestrator/desks/compose";
import type { Blueprint } from "@/server/orchestrator/runtime";
import type { Broker } from "@/server/trading/brokers/broker";
import { Market } from "@/server/trading/market/market";

const NO_MARKET = new Market({
  instruments: [],
  bars: [],
  fundamentals: [],
  earnings: [],
  macro: [],
  news: [],
  actions: [],
});

const refuse = (): Promise<never> => Promise.reject(new Error("The explorer has no broker"));
const NO_BROKER: Broker = { place: refuse, lookup: refuse, cancel: refuse, reports: refuse };

export const SAMPLE_FEED = { kind: "simulated", symbols: 1, start: "2021-01-04", days: 80, seed: 1, edge: 0 } as const;

export const SAMPLE_COUNCIL = deskConfigSchema.parse({ feed: SAMPLE_FEED });

/** A desk's agents as it would compose them, with no broker, no model and none of its data. */
export function blueprintOf(config: DeskConfig, market = NO_MARKET): Blueprint {
  return composeDesk(config, market, NO_BROKER);
}

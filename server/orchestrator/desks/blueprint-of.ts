import type { DeskConfig } from "@/server/orchestrator/config";
import type { Blueprint } from "@/server/orchestrator/runtime";
import type { Broker } from "@/server/trading/brokers/broker";
import { Market } from "@/server/trading/market/market";
import { barsOnly } from "@/server/trading/market/rows";
import { composeDesk } from "./compose";

export const NO_MARKET = new Market(barsOnly([]));

/** A desk's agents and projections, for reading or for folding events. It has no broker, and needs no market data. */
export function blueprintOf(config: DeskConfig, market = NO_MARKET): Blueprint {
  return composeDesk(config, market, {} as Broker);
}

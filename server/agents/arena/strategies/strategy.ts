import type { SignalKind } from "@/server/agents/arena/terms";
import type { Opinion } from "@/server/agents/opinions";
import type { MarketView } from "@/server/trading/market/market";

export interface Scene {
  symbol: string;
  market: MarketView;
  /** The instruments with a price today. */
  traded(): readonly string[];
  /** Each holding's share of NAV. */
  weights: ReadonlyMap<string, number>;
}

/** `keep` is the share of NAV that a Sell leaves. Left out, it sells everything. */
export type Call = Opinion & { symbol: string; keep?: number };

export interface Strategy {
  id: string;
  role: string;
  disposition: {
    /** From 0 to 1. It sets the size of a buy, and the volatility at which the strategy is at home. */
    riskAppetite: number;
    /** How well each kind of signal suits it, from 0 to 1. Any other does not. */
    suits: Partial<Record<SignalKind, number>>;
  };
  /** At most one call on an instrument. With no view on one, it makes none. */
  evaluate(scene: Scene): Call[];
}

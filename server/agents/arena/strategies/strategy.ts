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

/** In shares of NAV: `size` is a Buy's, by default from the appetite for risk, and `keep` is what a Sell leaves. */
export type Call = Opinion & { symbol: string; size?: number; keep?: number };

/** Slow work, such as a call to a service, runs outside the desk's commits and under a timeout. */
export interface SlowStrategy extends Omit<RuleStrategy, "evaluate"> {
  timeoutMs: number;
  consult(scene: Scene, signal: AbortSignal): Promise<Call[]>;
}

export type Strategy = RuleStrategy | SlowStrategy;

export interface RuleStrategy {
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

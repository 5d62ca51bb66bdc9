import { Analysed } from "@/server/agents/council/events";
import type { Draft, EventSpec } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { BarClosed } from "@/server/trading/market/events";
import type { MarketAccess, MarketView } from "@/server/trading/market/market";
import { Question } from "@/server/transactions/outcomes";
import { type Agent, onTagged } from "@/server/workspace/agent";

export type Finding =
  { score: number; confidence: number; evidence: Record<string, number> } | { abstained: string; question?: Draft };

export interface Analyst {
  id: string;
  role: string;
  /** Triggers that it reads besides the closing bar. */
  triggers?: readonly EventSpec[];
  analyse(symbol: string, market: MarketView, state: StateReader): Finding;
}

/** A figure's distance from its usual value, squeezed into -1 to 1 so that no outlier decides alone. */
export function lean(value: number, usual: number, spread: number): number {
  return Math.tanh((value - usual) / spread);
}

/** Several leanings as one score. Dividing by the root keeps agreement stronger than any one of them. */
export function combine(leanings: readonly number[]): number {
  return Math.tanh(leanings.reduce((sum, value) => sum + value, 0) / Math.sqrt(leanings.length));
}

export function analystAgent({ id, role, triggers = [], analyse }: Analyst, market: MarketAccess): Agent {
  return {
    id,
    role,
    space: "research",
    clearance: "internal",
    publishes: [Analysed, Question],
    subscriptions: [
      onTagged([BarClosed, ...triggers], ([{ subject }], { state }) => {
        const finding = analyse(required(subject, "subject"), market(state), state);
        if ("abstained" in finding) return [Analysed.draft(finding), ...(finding.question ? [finding.question] : [])];
        const evidence: Record<string, number> = {};
        for (const name in finding.evidence) evidence[name] = round(finding.evidence[name] as number, 3);
        return Analysed.draft(
          { score: round(finding.score, 3), evidence },
          { confidence: round(finding.confidence, 3) },
        );
      }),
    ],
  };
}

import { mean } from "simple-statistics";
import { baseRate, resolvedBy } from "@/server/agents/forecasts";
import type { PayloadOf } from "@/server/mesh/event";
import { clamp, round } from "@/server/platform/numbers";
import { HorizonReached } from "@/server/trading/market/events";
import { tape } from "@/server/trading/market/tape";
import { type Agent, on } from "@/server/workspace/agent";
import { TrustUpdated, trackRecords } from "./trust";

const HALF_LIFE_DAYS = 30;
const DAILY_PULL = 1 - 0.5 ** (1 / HALF_LIFE_DAYS);

export interface ResolvedForecast {
  forecast: number;
  baseRate: number;
  rose: boolean;
}

/** One agent's day: its mean Brier score against the base rate's, and where that takes its trust. */
export function scoreDay(
  trust: number,
  day: readonly ResolvedForecast[],
): PayloadOf<typeof TrustUpdated>["agents"][string] {
  const brier = mean(day.map(({ forecast, rose }) => (forecast - Number(rose)) ** 2));
  const baseBrier = mean(day.map(({ baseRate: base, rose }) => (base - Number(rose)) ** 2));
  const worstLoss = mean(
    day.map(({ forecast, baseRate: base }) =>
      Math.max(forecast ** 2 - base ** 2, (1 - forecast) ** 2 - (1 - base) ** 2),
    ),
  );
  const target = 0.5 + 2 * (baseBrier - brier);
  return {
    trust: round(clamp(trust + DAILY_PULL * (target - trust), 0.1, 1), 6),
    forecasts: day.length,
    brier: round(brier, 6),
    baseBrier: round(baseBrier, 6),
    advantage: worstLoss > 0 ? round((baseBrier - brier) / worstLoss, 6) : 0,
  };
}

export const scorekeeper: Agent = {
  id: "scorekeeper",
  role: "Scores every forecast when its outcome is known, and moves each agent's trust",
  space: "risk",
  clearance: "restricted",
  publishes: [TrustUpdated],
  subscriptions: [
    on(HorizonReached, ({ payload }, { state }) => {
      const days = Object.entries(state.read(trackRecords).agents).flatMap(([id, { trust, awaiting }]) => {
        const day = resolvedBy(awaiting, payload).map(({ value, change }) => ({
          forecast: value[0],
          baseRate: value[1],
          rose: change > 0,
        }));
        return day.length > 0 ? [[id, scoreDay(trust, day)] as const] : [];
      });
      const { session } = state.read(tape);
      return TrustUpdated.draft({
        session,
        from: payload.from,
        baseRate: round(baseRate(state)),
        agents: Object.fromEntries(days),
      });
    }),
  ],
};

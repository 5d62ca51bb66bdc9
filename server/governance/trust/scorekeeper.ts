import { baseRate, resolvedBy } from "@/server/agents/forecasts";
import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { promotionBar } from "@/server/governance/policy/autonomy-limits";
import { round } from "@/server/platform/numbers";
import { exchangeTime } from "@/server/trading/market/calendar";
import { HorizonReached } from "@/server/trading/market/events";
import type { Regime } from "@/server/trading/market/regime";
import type { Day } from "@/server/trading/market/rows";
import { tape } from "@/server/trading/market/tape";
import { type Agent, on } from "@/server/workspace/agent";
import { budgetsInForce } from "./budgets";
import { unscoredConduct } from "./conduct";
import { scoreDay } from "./scoring";
import { TrustUpdated, trackRecords } from "./trust";

const NEAR_CERTAIN = 0.9;

export function scorekeeper(regimeOn: (day: Day) => Regime): Agent {
  return {
    id: "scorekeeper",
    role: "Scores every forecast when its outcome is known, and moves each agent's trust",
    space: "risk",
    clearance: "restricted",
    publishes: [TrustUpdated],
    subscriptions: [
      on(HorizonReached, ({ payload }, { state }) => {
        const { session, date } = state.read(tape);
        const policies = policiesInForce(state);
        const days = Object.entries(state.read(trackRecords).agents).flatMap(([id, record]) => {
          const day = resolvedBy(record.awaiting, payload).map(({ value: [forecast, rival, backedIn], change }) => ({
            forecast,
            rival,
            backedIn,
            rose: change > 0,
          }));
          if (day.length === 0) return [];
          const agent = { id, space: record.space };
          const conduct = unscoredConduct(id, budgetsInForce(agent, state), state);
          const overconfidentIn = day.find(
            ({ forecast, rose, backedIn }) => backedIn && round(rose ? 1 - forecast : forecast) >= NEAR_CERTAIN,
          )?.backedIn;
          const scored = scoreDay(record, session, day, conduct, promotionBar(policies, agent));
          return [[id, { ...scored, overconfidentIn }] as const];
        });
        return TrustUpdated.draft({
          session,
          from: payload.from,
          baseRate: round(baseRate(state)),
          regimeThen: regimeOn(exchangeTime(payload.from).date),
          regime: regimeOn(date),
          agents: Object.fromEntries(days),
        });
      }),
    ],
  };
}

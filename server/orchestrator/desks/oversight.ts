import { Viewed } from "@/server/agents/council/events";
import { variantBook } from "@/server/agents/council/scorers/variant-book";
import { outsiders } from "@/server/agents/outside/outsiders";
import { calibrator } from "@/server/consensus/calibrator";
import { Voted } from "@/server/consensus/events";
import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { challengeAccuracy } from "@/server/governance/policy/autonomy-limits";
import { levels } from "@/server/governance/trust/autonomy";
import { conduct } from "@/server/governance/trust/conduct";
import { askedTrades, hindsight } from "@/server/governance/trust/hindsight";
import { petitions } from "@/server/governance/trust/petitions";
import { promoter } from "@/server/governance/trust/promoter";
import { scorekeeper } from "@/server/governance/trust/scorekeeper";
import { TrustUpdated, trackRecords } from "@/server/governance/trust/trust";
import { strikes } from "@/server/governance/trust/violations";
import { intentKeys, warden } from "@/server/governance/trust/warden";
import { CONTRACTS } from "@/server/orchestrator/contracts";
import type { Blueprint } from "@/server/orchestrator/runtime";
import { type Market, pointInTime } from "@/server/trading/market/market";
import { regimeOf } from "@/server/trading/market/regime";
import type { Agent } from "@/server/workspace/agent";

/** All that scores a desk's own agents, and gives or takes their authority. */
export function oversightOf(own: readonly Agent[], market: Market): Pick<Blueprint, "agents" | "projections"> {
  const voters = own.filter(({ publishes }) => publishes.includes(Voted)).map(({ id }) => id);
  const calibrating = calibrator({
    scores: TrustUpdated,
    marksIn: ({ regime, regimeThen, agents }) => ({
      regime,
      regimeThen,
      voters: Object.fromEntries(
        Object.entries(agents)
          .filter(([id]) => voters.includes(id))
          .map(([id, { counts }]) => [id, [counts.hits, counts.forecasts]]),
      ),
    }),
    view: Viewed,
    threshold: (state) => challengeAccuracy(policiesInForce(state)),
  });
  return {
    agents: [
      scorekeeper((day) => regimeOf(market.asOf(day))),
      calibrating.agent,
      warden(pointInTime(market)),
      promoter(CONTRACTS),
      hindsight,
    ],
    projections: [
      trackRecords,
      levels,
      conduct,
      strikes,
      intentKeys,
      petitions,
      askedTrades,
      variantBook,
      outsiders,
      ...calibrating.projections,
    ],
  };
}

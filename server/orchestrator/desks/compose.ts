import { outcomeCounts } from "@/server/agents/forecasts";
import type { ModelPort } from "@/server/agents/models/port";
import { reckless } from "@/server/agents/reckless";
import { teller } from "@/server/consensus/teller";
import { clerk } from "@/server/governance/approvals/clerk";
import { pressingQuestions, requests } from "@/server/governance/approvals/requests";
import { standIn } from "@/server/governance/approvals/stand-in";
import { breaker } from "@/server/governance/controls/breaker";
import { controls } from "@/server/governance/controls/controls";
import { reconciler, reconciliation } from "@/server/governance/controls/reconciler";
import { GateChecked } from "@/server/governance/gates/events";
import { Gate } from "@/server/governance/gates/gate";
import { finalCheck, gatekeeper } from "@/server/governance/gates/gatekeeper";
import { executionMode } from "@/server/governance/gates/mode";
import { policiesInForce, policyInForce } from "@/server/governance/gates/policy-in-force";
import { authorityOf, votingRule } from "@/server/governance/policy/settings";
import { outlooks } from "@/server/governance/risk/outlook";
import { RISK_AGENT, riskAgent } from "@/server/governance/risk/risk-agent";
import { levelOf, SHADOW } from "@/server/governance/trust/autonomy";
import { trustOf } from "@/server/governance/trust/trust";
import { attributor } from "@/server/observability/attribution/attributor";
import { learning } from "@/server/observability/attribution/learning";
import { experimenter } from "@/server/observability/experiments/experimenter";
import { experiments } from "@/server/observability/experiments/experiments";
import { clockControl, people } from "@/server/orchestrator/commands";
import type { DeskConfig } from "@/server/orchestrator/config";
import { CONTRACTS } from "@/server/orchestrator/contracts";
import { ballotsCastAhead } from "@/server/orchestrator/outside/ballots";
import type { Blueprint } from "@/server/orchestrator/runtime";
import type { Broker } from "@/server/trading/brokers/broker";
import { connector } from "@/server/trading/brokers/connector";
import { liveDay } from "@/server/trading/live/day";
import { type Market, pointInTime } from "@/server/trading/market/market";
import { feed } from "@/server/trading/market/replay";
import { tape } from "@/server/trading/market/tape";
import { execution } from "@/server/trading/orders/execution";
import { openOrders, orders } from "@/server/trading/orders/open-orders";
import { tradeSaga } from "@/server/trading/orders/trade-saga";
import { book } from "@/server/trading/portfolio/book";
import { bookkeeper } from "@/server/trading/portfolio/bookkeeper";
import { openDecisions, registrar } from "@/server/transactions/decisions";
import { proceduralMemory } from "@/server/transactions/memory";
import { runningPatterns } from "@/server/transactions/patterns/events";
import { coordinator } from "@/server/transactions/saga/coordinator";
import { runningSagas } from "@/server/transactions/saga/state";
import { oversightOf } from "./oversight";
import { TEMPLATES } from "./templates";

/** A template's own agents, set among those that every desk has. */
export function composeDesk(config: DeskConfig, market: Market, broker: Broker, model?: ModelPort): Blueprint {
  const template = TEMPLATES[config.template];
  const gate = new Gate(pointInTime(market), CONTRACTS);
  const own = template.build(gate, { config, market, model });
  const oversight = oversightOf(own.agents, market);
  const trade = tradeSaga({
    finalCheck: finalCheck(gate),
    finalCheckType: GateChecked,
    lessons: own.lessons ?? (() => []),
    confirmer: RISK_AGENT,
  });

  const isLive = config.feed.kind === "live";

  return {
    contracts: CONTRACTS,
    onWallClock: isLive,
    limits: config.dedupeWindowMs === undefined ? {} : { dedupeWindowMs: config.dedupeWindowMs },
    agents: [
      feed,
      people,
      ...own.agents,
      ...(config.withRecklessAgent ? [reckless] : []),
      teller({
        ruleFor: (kind, state) => votingRule(policiesInForce(state), kind),
        authority: (voter, expertise, state) => authorityOf(policiesInForce(state), voter, expertise),
        ...own.electorate,
        castAhead: ballotsCastAhead,
        trust: (voter, state) => (levelOf(voter, state) === SHADOW ? 0 : trustOf(voter, state)),
      }),
      riskAgent(gate, template.filer),
      gatekeeper(gate),
      clerk(gate),
      ...(config.standIn ? [standIn(config.standIn)] : []),
      coordinator([trade]),
      connector(broker),
      execution,
      bookkeeper,
      breaker,
      ...(isLive ? [reconciler] : []),
      ...oversight.agents,
      attributor(gate.market, config.seed),
      experimenter,
      registrar(
        (decision, state) =>
          openOrders(state).some(({ last }) => last.decision === decision) ||
          pressingQuestions(state).some(({ ref }) => ref.decision === decision),
      ),
    ],
    projections: [
      openDecisions,
      runningSagas,
      proceduralMemory,
      tape,
      book,
      orders,
      outcomeCounts,
      policyInForce,
      executionMode,
      controls,
      requests,
      clockControl,
      runningPatterns,
      ...(isLive ? [liveDay, reconciliation] : []),
      ...oversight.projections,
      learning,
      outlooks,
      experiments,
      ...own.projections,
    ],
  };
}

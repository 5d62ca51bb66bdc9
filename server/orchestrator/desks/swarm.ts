import { admitSignal } from "@/server/agents/outside-signal";
import { auditAgent, lastTrouble } from "@/server/agents/swarm/audit-agent";
import { Injected } from "@/server/agents/swarm/events";
import { EXECUTION_AGENT, executionAgent } from "@/server/agents/swarm/execution-agent";
import { floor, REASONER } from "@/server/agents/swarm/floor";
import { MARKET_AGENT, marketAgent } from "@/server/agents/swarm/market-agent";
import { riskAgent } from "@/server/agents/swarm/risk-agent";
import { SIGNAL_RULE } from "@/server/agents/swarm/signal-vote";
import { RULE_TRADERS } from "@/server/agents/swarm/traders";
import type { PollRule } from "@/server/consensus/tally";
import { GateChecked } from "@/server/governance/gates/events";
import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { settingOf } from "@/server/governance/policy/settings";
import { franchiseOf } from "@/server/governance/trust/autonomy";
import type { StateReader } from "@/server/mesh/projection";
import { CountersignError } from "@/server/platform/errors";
import { BarClosed } from "@/server/trading/market/events";
import { asksModel } from "./model-use";
import type { DeskTemplate } from "./template";

const UNSTATED_CONFIDENCE = 0.5;

function tradersRule(state: StateReader): PollRule {
  const policies = policiesInForce(state);
  return {
    method: settingOf(policies, "swarm.voting") as PollRule["method"],
    least: 2,
    deadlineMs: Number(settingOf(policies, "swarm.deadline-seconds")) * 1000,
  };
}

export const swarm: DeskTemplate = {
  title: "Swarm",
  summary: "Independent traders vote on every bar. Market, risk, execution and audit agents take a signal from there.",
  filer: EXECUTION_AGENT.id,
  opens: (triggers) => triggers.filter(({ drafts }) => drafts.some(({ type }) => type.name === BarClosed.name)),
  onDemand(by, state, signal) {
    const { key, symbol, side, quantity, confidence = UNSTATED_CONFIDENCE, reason = "" } = admitSignal(signal, state);
    if (!side) throw new CountersignError("invalid", "A signal for a swarm needs a side: buy or sell.");
    const injected = Injected.draft({ key, by, side, confidence, reason, quantity: quantity?.toString() });
    return { publisher: MARKET_AGENT, opens: symbol, strict: true, drafts: [injected] };
  },
  build(gate, surroundings) {
    const objection = gate.objectionFor(EXECUTION_AGENT);
    const traders = floor({
      traders: RULE_TRADERS,
      market: surroundings.market,
      today: gate.market,
      model: surroundings.model,
      rule: tradersRule,
      franchise: franchiseOf,
      asksModel: (state) => asksModel(REASONER, surroundings, state),
    });
    return {
      agents: [...traders, marketAgent(objection), riskAgent(objection), executionAgent, auditAgent(GateChecked)],
      projections: [lastTrouble],
      electorate: { ruleFor: () => SIGNAL_RULE, authority: (voter, _, state) => franchiseOf(voter, state) },
    };
  },
};

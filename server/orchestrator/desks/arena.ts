import { Triggered } from "@/server/agents/arena/events";
import { executor } from "@/server/agents/arena/human-gate";
import { arenaRecords } from "@/server/agents/arena/records";
import { arenaAgents, TRIAGE } from "@/server/agents/arena/run";
import { SCOUT } from "@/server/agents/arena/scout";
import { STRATEGIES } from "@/server/agents/arena/strategies/all";
import type { Strategy } from "@/server/agents/arena/strategies/strategy";
import { NO_DISSENT } from "@/server/agents/filing";
import { admitSignal } from "@/server/agents/outside-signal";
import { orderFacts } from "@/server/governance/gates/facts";
import { franchiseOf } from "@/server/governance/trust/autonomy";
import { trackRecords } from "@/server/governance/trust/trust";
import { round } from "@/server/platform/numbers";
import { valuation } from "@/server/trading/portfolio/valuation";
import { asksModel } from "./model-use";
import type { DeskTemplate } from "./template";

const FILER = { id: executor.id, space: executor.space };

export function arenaOf(strategies: readonly Strategy[] = STRATEGIES): DeskTemplate {
  return {
    title: "Arena",
    summary: "Triage picks among six strategies, which vote on each instrument. A deadlock goes to a person.",
    filer: FILER.id,
    onDemand(by, state, signal) {
      const { key, symbol } = admitSignal(signal, state);
      return { publisher: SCOUT, opens: symbol, strict: true, drafts: [Triggered.draft({ key, by })] };
    },
    build: (gate, surroundings) => ({
      agents: arenaAgents({
        strategies,
        market: surroundings.market,
        today: gate.market,
        model: surroundings.model,
        asksModel: (state) => asksModel(TRIAGE, surroundings, state),
        franchise: franchiseOf,
        objection: gate.objectionFor(FILER),
        grade(terms, context) {
          const candidate = { terms, agent: FILER, confidence: 1, consensus: NO_DISSENT };
          return orderFacts(candidate, valuation(context.state), gate.market(context.state), context).facts.risk;
        },
        trust(strategy, state) {
          const record = state.read(trackRecords).agents[strategy];
          return record && (record.scored > 0 || strategy in state.read(arenaRecords).strategies)
            ? round(record.trust)
            : null;
        },
      }),
      projections: [arenaRecords],
    }),
  };
}

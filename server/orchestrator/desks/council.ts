import { analystAgent } from "@/server/agents/council/analysts/analyst";
import { earnings } from "@/server/agents/council/analysts/earnings";
import { fundamental } from "@/server/agents/council/analysts/fundamental";
import { macro } from "@/server/agents/council/analysts/macro";
import { sentiment } from "@/server/agents/council/analysts/sentiment";
import { confirmedJumps, technical } from "@/server/agents/council/analysts/technical";
import { byModel } from "@/server/agents/council/by-model";
import { lessonsFrom, PORTFOLIO_AGENT } from "@/server/agents/council/playbook";
import { portfolioAgent } from "@/server/agents/council/portfolio-agent";
import { pauses } from "@/server/agents/council/portfolio-plan";
import { episodicMemory, memoryRecall } from "@/server/agents/council/recall/memory-recall";
import { researchSynthesizer } from "@/server/agents/council/research-synthesizer";
import { calibration } from "@/server/agents/council/scorers/calibration";
import { anchor, bear, bull } from "@/server/agents/council/scorers/scorers";
import { recentSetups, withVariants } from "@/server/agents/council/scorers/variant-choice";
import { sizer } from "@/server/agents/council/sizer";
import { viewSynthesizer } from "@/server/agents/council/view-synthesizer";
import { levelOf } from "@/server/governance/trust/autonomy";
import type { Agent } from "@/server/workspace/agent";
import { isBackFill, overBudget } from "./model-use";
import type { DeskTemplate, Surroundings } from "./template";

function seated(agent: Agent, { model, market, config }: Surroundings): Agent {
  if (!model?.councillors.includes(agent.id)) return agent;
  return byModel(agent, {
    model,
    market,
    mayAsk: (state) => !isBackFill(config, state),
    barred: (who, state) => overBudget(who, config, state),
  });
}

export const council: DeskTemplate = {
  title: "Council",
  summary: "Five analysts brief three scorers, who vote on every instrument each day.",
  filer: PORTFOLIO_AGENT.id,
  build: (gate, surroundings) => ({
    agents: [
      ...[fundamental, technical(), sentiment, macro, earnings].map((analyst) => analystAgent(analyst, gate.market)),
      researchSynthesizer,
      memoryRecall(),
      ...[bull, bear, anchor].map((scorer) => withVariants(scorer, levelOf)),
      viewSynthesizer,
      portfolioAgent({ market: gate.market, objection: gate.objectionFor(PORTFOLIO_AGENT) }),
      sizer(gate.market),
    ].map((agent) => seated(agent, surroundings)),
    projections: [confirmedJumps, episodicMemory, calibration, recentSetups, pauses],
    lessons: (order, state) => lessonsFrom(order, gate.market(state), state),
  }),
};

import { type Objection, SentBack } from "@/server/agents/limits";
import { type ModelPort, USAGE_EVENTS } from "@/server/agents/models/port";
import { refile } from "@/server/agents/refile";
import type { StateReader } from "@/server/mesh/projection";
import { MINUTE_MS } from "@/server/platform/durations";
import type { Market } from "@/server/trading/market/market";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import { composition } from "@/server/transactions/patterns/composition";
import {
  type Member,
  member,
  type Pattern,
  type SlowCall,
  type StepResult,
} from "@/server/transactions/patterns/pattern";
import { conditional, keeping, mapped, sequence, step } from "@/server/transactions/patterns/patterns";
import { type Agent, on } from "@/server/workspace/agent";
import type { Choice } from "./answers";
import { type Brief, type Limits, situationOf } from "./brief";
import { CandidatesFound, CycleDue, ForecastStated, SourcesJudged, TradeChosen } from "./events";
import { execute } from "./execution";
import {
  chosen,
  decideByModel,
  judgeByModel,
  type Mind,
  type Research,
  type Researched,
  researchByModel,
} from "./model-steps";
import type { Philosophy } from "./philosophies/philosophy";
import { promptsFor } from "./prompts";
import { decideByRules, rank, researchByRules } from "./rules";
import { RULES } from "./terms";

export const TRADER_CYCLE = "trader-cycle";
const PHASE_TIMEOUT_MS = 10 * MINUTE_MS;
const END_OF_TIME = "9999-12-31";

export const RESEARCHER = member("researcher", "research", "Finds candidates that suit the desk's philosophy");
export const TRADER = member("trader", "portfolio", "Chooses to buy, sell or hold, and files the order");
const JUDGE = member("judge", "research", "Checks afterwards that the sources support the research");

export const conductor: Agent = {
  ...member("cycle", "portfolio", "Starts each run, and hands its phases on"),
  publishes: [CycleDue],
  subscriptions: [],
};

interface TraderPorts {
  philosophy: Philosophy;
  market: Market;
  model: ModelPort | undefined;
  objection: Objection;
  /** What the desk's clock and policies make of a run that starts now. */
  terms(state: StateReader): Pick<Brief, "isReplay" | "barred"> & { limits: Limits; mayUseModel: boolean };
}

type Decided = Researched & { run: number; choice: Choice };

/** Research, then the decision, then execution. Each phase asks the model or, with none, goes by the rules. */
export function traderCycle({ philosophy, market, model, objection, terms }: TraderPorts): Agent[] {
  const mind = model && { model, market, prompts: promptsFor(philosophy.personality, model.id) };
  const version = mind?.prompts.version ?? RULES;
  const researcher = { ...RESEARCHER, version };
  const sentBack = on(SentBack, refile, { where: ({ payload }) => payload.to === TRADER.id });
  const trader = { ...TRADER, version, subscriptions: [sentBack] };
  const usesModel = (brief: Brief): boolean => brief.mind !== RULES;

  /** It is declared with no model too, so that work left in the outbox by an earlier start still finds its step. */
  function asking<In, Out>(
    name: string,
    agent: Member,
    publishes: Agent["publishes"],
    work: (input: In, mind: Mind, call: SlowCall) => Promise<StepResult<Out>>,
  ): Pattern<In, Out> {
    return step<In, Out>({
      name,
      agent,
      publishes: [...publishes, ...USAGE_EVENTS],
      timeoutMs: PHASE_TIMEOUT_MS,
      ask: async (input, call) => (mind ? work(input, mind, call) : { error: "No model is set any more" }),
    });
  }

  const lacksReports =
    philosophy.needsReports &&
    market.symbols.every((symbol) => market.asOf(END_OF_TIME).fundamentals(symbol).length === 0);
  const screening = step<Brief, Research>({
    name: "screening",
    agent: researcher,
    publishes: [CandidatesFound],
    run({ situation }) {
      if (lacksReports) return { error: "This screen needs annual reports, and the data has no fundamentals.csv" };
      const findings = researchByRules(philosophy, rank(philosophy, market, situation.date), market);
      return { output: { findings, retrieved: [], transcript: null }, publish: [CandidatesFound.draft(findings)] };
    },
  });

  const choosing = step<Researched, Choice>({
    name: "choice",
    agent: trader,
    publishes: [ForecastStated, TradeChosen],
    run({ situation }, context) {
      const choice = decideByRules(philosophy, rank(philosophy, market, situation.date), situation, objection, context);
      return { output: choice, publish: chosen(choice) };
    },
  });

  const execution = step<Decided, null>({
    name: "execution",
    agent: trader,
    publishes: [Intent, DecisionClosed],
    run: ({ choice, run }, { state }) => ({ output: null, publish: [execute(choice, `run ${run}`, state)] }),
  });

  // The order has been filed by then, so the judge's failure is recorded and ends nothing.
  const judging = conditional<Decided, null>(
    (run) => usesModel(run) && model?.judges === true,
    asking("judge", JUDGE, [SourcesJudged], judgeByModel),
    mapped(() => null),
    { onFailure: { fallback: () => null } },
  );

  type Start = Brief & { run: number };
  return composition({
    name: TRADER_CYCLE,
    conductor,
    trigger: CycleDue,
    input({ seq, payload }, { state }): Start {
      const { limits, mayUseModel, ...rest } = terms(state);
      const isWanted = mayUseModel || payload.by !== undefined;
      const thinker = mind && isWanted ? { mind: mind.model.id, version } : { mind: RULES, version: RULES };
      return { ...rest, ...thinker, run: seq, situation: situationOf(state, market, limits) };
    },
    pattern: sequence([
      keeping(
        "research",
        conditional<Start, Research>(
          usesModel,
          asking("research", researcher, [CandidatesFound], researchByModel),
          screening,
        ),
      ),
      keeping(
        "choice",
        conditional<Start & Researched, Choice>(
          usesModel,
          asking("decision", trader, [ForecastStated, TradeChosen], decideByModel),
          choosing,
        ),
      ),
      keeping("filed", execution),
      judging,
    ]),
  });
}

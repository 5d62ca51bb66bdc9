import { z } from "zod";
import { defineTool, marketTools } from "@/server/agents/models/market-tools";
import type { Tool } from "@/server/agents/models/model";
import type { Consultation, ModelPort } from "@/server/agents/models/port";
import type { Draft } from "@/server/mesh/event";
import type { Market } from "@/server/trading/market/market";
import type { SlowCall, StepResult } from "@/server/transactions/patterns/pattern";
import { type Choice, decisionSchema, type Findings, judgementSchema, researchSchema } from "./answers";
import type { Brief } from "./brief";
import { CandidatesFound, ForecastStated, SourcesJudged, TradeChosen } from "./events";
import { groundChoice, groundResearch, retrievedBy } from "./grounding";
import { JUDGE, type Prompts, taskFor } from "./prompts";

const MAX_EVIDENCE_LENGTH = 60_000;

export interface Mind {
  model: ModelPort;
  prompts: Prompts;
  market: Market;
}

export interface Research {
  findings: Findings;
  /** For the guardrail and the judge. The decision maker is shown the findings alone. */
  retrieved: string[];
  transcript: string | null;
}

export type Researched = Brief & { research: Research };

/** The choice comes last, so that the order descends from it. */
export function chosen(choice: Choice): Draft[] {
  const forecasts = new Map(choice.forecasts.map(({ ticker, probability }) => [ticker, probability]));
  return [
    ...[...forecasts].map(([subject, forecast]) => ForecastStated.draft({ forecast }, { subject })),
    TradeChosen.draft(choice, { confidence: choice.confidence }),
  ];
}

async function toolsFor({ situation, isReplay }: Brief, { model, market }: Mind): Promise<Tool[]> {
  const { date, nav, cash, holdings, openOrders } = situation;
  const account = defineTool(
    "get_holdings",
    "The account's value, cash, holdings and open orders.",
    z.object({}),
    () => ({
      result: { nav, cash, holdings, openOrders },
    }),
  );
  return [...marketTools(market, date), account, ...(await model.outsideTools(isReplay ? date : null))];
}

/** What a step makes of a consultation. Its own last event follows from the seal. */
function resultOf<Answer, Out>(
  consultation: Consultation<Answer>,
  use: (answer: Answer) => { output: Out; drafts: Draft[] },
): StepResult<Out> {
  const { publish } = consultation;
  if ("error" in consultation) return { error: consultation.error, publish };
  const { output, drafts } = use(consultation.output);
  return {
    output,
    publish: [...drafts.slice(0, -1), ...publish, ...drafts.slice(-1).map((last) => ({ ...last, follows: true }))],
  };
}

export async function researchByModel(brief: Brief, mind: Mind, call: SlowCall): Promise<StepResult<Research>> {
  if (brief.barred) return { error: brief.barred };
  const consultation = await mind.model.consult(
    "research",
    {
      model: brief.mind,
      system: mind.prompts.researcher,
      task: taskFor(brief),
      schema: researchSchema,
      tools: await toolsFor(brief, mind),
      check: (findings, used) => groundResearch(findings, mind.market, brief.situation.date, retrievedBy(used)),
    },
    call,
  );
  return resultOf(consultation, (findings) => ({
    output: { findings, retrieved: retrievedBy(consultation.used), transcript: call.key },
    drafts: [CandidatesFound.draft(findings)],
  }));
}

export async function decideByModel(run: Researched, mind: Mind, call: SlowCall): Promise<StepResult<Choice>> {
  const { findings, retrieved } = run.research;
  const consultation = await mind.model.consult(
    "decision",
    {
      model: run.mind,
      system: mind.prompts.decisionMaker,
      task: taskFor(run, findings),
      schema: decisionSchema,
      tools: await toolsFor(run, mind),
      check: (choice, used) => groundChoice(choice, findings, run.situation, [...retrieved, ...retrievedBy(used)]),
    },
    call,
  );
  return resultOf(consultation, (choice) => ({ output: choice, drafts: chosen(choice) }));
}

export async function judgeByModel(
  { research }: Researched,
  { model }: Mind,
  call: SlowCall,
): Promise<StepResult<null>> {
  const used = await model.toolUses(call.decision, research.transcript ?? "");
  const evidence = used.map(({ name, input, result }) => JSON.stringify({ name, input, result })).join("\n");
  const { candidates } = research.findings;
  const task = `The candidates:\n${JSON.stringify(candidates)}\n\nThe tools' answers:\n${evidence.slice(0, MAX_EVIDENCE_LENGTH) || "none"}`;
  const consultation = await model.consult("judge", { system: JUDGE, task, schema: judgementSchema }, call);
  return resultOf(consultation, (judgement) => ({ output: null, drafts: [SourcesJudged.draft(judgement)] }));
}

import { ModelAsked } from "@/server/agents/council/by-model";
import { ModelConsulted } from "@/server/agents/models/account";
import { CandidatesFound, CycleDue, ForecastStated, SourcesJudged, TradeChosen } from "@/server/agents/traders/events";
import { orderOf } from "@/server/agents/traders/execution";
import { ModelUsed } from "@/server/agents/usage";
import { formatCount, formatLabel, formatMoney } from "@/server/platform/figures";
import { listed, orderWords, percent, type Wording, wording } from "./wording";

export const TRADERS: Wording[] = [
  wording(CycleDue, "market", ({ by }, _, nameOf) => ({
    title: "Run started",
    summary: by ? `By ${nameOf(by)}` : "On schedule",
  })),
  wording(ModelAsked, "research", () => ({ title: "Handed to the model", minor: true })),
  wording(ModelUsed, "research", ({ inputTokens, outputTokens, dollars, selfReported }) => ({
    title: formatCount(inputTokens + outputTokens, "token") + (selfReported ? ", self-reported" : ""),
    summary: dollars === null ? "At an unknown price" : formatMoney(dollars, { digits: 4 }),
    minor: true,
  })),
  wording(ModelConsulted, "research", ({ model, purpose, calls, toolCalls, guardrail }) => ({
    title: `${formatLabel(purpose)} by a model`,
    summary: [
      model,
      formatCount(calls, "call"),
      formatCount(toolCalls, "tool call"),
      formatLabel(guardrail ?? "no answer").toLowerCase(),
    ].join(", "),
    tone: guardrail === "first_try" ? "neutral" : guardrail === "recovered" ? "warning" : "negative",
  })),
  wording(CandidatesFound, "research", ({ summary, candidates }) => ({
    title: formatCount(candidates.length, "candidate"),
    summary: listed(candidates.map(({ ticker }) => ticker)) || summary,
  })),
  wording(ForecastStated, "views", ({ forecast }, { subject }) => ({
    title: `Forecast for ${subject}`,
    summary: `${percent(forecast)} that it rises`,
    minor: true,
  })),
  wording(TradeChosen, "views", (choice) => {
    const order = orderOf(choice);
    return { title: order ? `Chose: ${orderWords(order)}` : "Chose to hold", summary: choice.rationale };
  }),
  wording(SourcesJudged, "research", ({ labels }) => ({
    title: "Sources judged by a model",
    summary: listed(labels.map(({ ticker, label }) => `${ticker} ${formatLabel(label).toLowerCase()}`)),
  })),
];

import { formatMoney, formatNumber } from "@/components/ui/format";
import type { Tone } from "@/components/ui/tone";
import type { GuardrailOutcome } from "@/server/agents/models/guardrail";
import type { ReasoningField } from "@/server/agents/traders/terms";
import type { RunResult } from "@/server/orchestrator/runs/filters";
import type { RunListing } from "@/server/orchestrator/runs/rows";

interface Label {
  label: string;
  tone: Tone;
}

export const RESULTS: Record<RunResult, Label> = {
  traded: { label: "Traded", tone: "positive" },
  held: { label: "Held", tone: "neutral" },
  stopped: { label: "Order stopped", tone: "warning" },
  failed: { label: "Failed", tone: "negative" },
  open: { label: "Under way", tone: "info" },
};

export const GUARDRAILS: Record<GuardrailOutcome, Label> = {
  first_try: { label: "First try", tone: "neutral" },
  recovered: { label: "Recovered", tone: "warning" },
  exhausted: { label: "Exhausted", tone: "negative" },
};

export const FIELDS: Record<ReasoningField, string> = {
  rationale: "Rationale",
  portfolioContext: "Portfolio context",
  historicalContext: "Historical context",
  researchContext: "Research context",
};

export function choiceWords({ action, quantity, symbol, result, researched }: RunListing): string {
  if (action === "HOLD") return "Hold";
  if (action) return `${action === "BUY" ? "Buy" : "Sell"} ${formatNumber(quantity ?? 0)} ${symbol}`;
  if (result !== "open") return "No choice";
  return researched ? "Deciding…" : "Researching…";
}

export function costWords(dollars: string | null): string {
  if (dollars === null) return "Unknown";
  return formatMoney(dollars, { digits: Number(dollars) > 0 && Number(dollars) < 1 ? 4 : 2 });
}

import { Cpu, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { GuardrailOutcome } from "@/server/agents/models/guardrail";
import { RULES } from "@/server/agents/traders/terms";
import { resultLabel } from "@/server/observability/graph/labels";
import type { RunListing } from "@/server/orchestrator/runs/rows";
import { GUARDRAILS, RESULTS } from "./wording";

export function ResultBadge({ run: { result, ending, action } }: { run: RunListing }): ReactNode {
  const { label, tone } = result === "stopped" ? resultLabel(ending) : RESULTS[result];
  return <Badge tone={tone}>{result === "open" && action ? "Order open" : label}</Badge>;
}

export function GuardrailBadge({ outcome }: { outcome: GuardrailOutcome | null }): ReactNode {
  if (!outcome) return <span className="text-faint">–</span>;
  return <Badge tone={GUARDRAILS[outcome].tone}>{GUARDRAILS[outcome].label}</Badge>;
}

export function MindBadge({ mind }: { mind: string }): ReactNode {
  const isRules = mind === RULES;
  return (
    <Badge
      tone={isRules ? "neutral" : "accent"}
      icon={isRules ? ListChecks : Cpu}
      title={mind}
      className="max-w-52 max-sm:max-w-28"
    >
      <span className="truncate">{mind}</span>
    </Badge>
  );
}

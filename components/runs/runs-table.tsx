import Link from "next/link";
import type { ReactNode } from "react";
import { DataTable } from "@/components/ui/data-table";
import { Time } from "@/components/ui/time";
import type { ReasoningField } from "@/server/agents/traders/terms";
import { RULES } from "@/server/agents/traders/terms";
import type { RunListing } from "@/server/orchestrator/runs/rows";
import { GuardrailBadge, MindBadge, ResultBadge } from "./badges";
import { choiceWords, costWords, FIELDS } from "./wording";

export function RunsTable({ rows, field }: { rows: RunListing[]; field: ReasoningField }): ReactNode {
  return (
    <DataTable
      label="Runs"
      rows={rows}
      keyOf={({ id }) => id}
      columns={[
        { label: "Date", className: "text-muted", cell: ({ time }) => <Time value={time} show="date" /> },
        {
          label: "Choice",
          cell: (run) => <span className={run.symbol ? "font-semibold" : "text-muted"}>{choiceWords(run)}</span>,
        },
        { label: "Result", cell: (run) => <ResultBadge run={run} /> },
        {
          label: FIELDS[field],
          layout: "w-full",
          className: "min-w-56 max-w-0 truncate text-muted",
          cell: (run) => run[field] ?? run.reason,
        },
        { label: "By", cell: ({ mind }) => <MindBadge mind={mind} /> },
        { label: "Guardrails", cell: ({ guardrail }) => <GuardrailBadge outcome={guardrail} /> },
        {
          label: "Cost",
          numeric: true,
          className: "text-muted",
          cell: ({ mind, dollars }) => (mind === RULES ? "–" : costWords(dollars)),
        },
        {
          label: "Run",
          numeric: true,
          cell: ({ id }) => (
            <Link href={`/runs/${id}`} prefetch={false} className="link after:absolute after:inset-0">
              {id}
            </Link>
          ),
        },
      ]}
    />
  );
}

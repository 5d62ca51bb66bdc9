import Link from "next/link";
import type { ReactNode } from "react";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { ReasoningField } from "@/server/agents/traders/terms";
import { RULES } from "@/server/agents/traders/terms";
import type { RunListing } from "@/server/orchestrator/runs/rows";
import { GuardrailBadge, MindBadge, ResultBadge } from "./badges";
import { choiceWords, costWords, FIELDS } from "./words";

export function RunsTable({ rows, field }: { rows: RunListing[]; field: ReasoningField }): ReactNode {
  return (
    <Table aria-label="Runs">
      <thead>
        <tr>
          <HeadCell>Date</HeadCell>
          <HeadCell>Choice</HeadCell>
          <HeadCell>Result</HeadCell>
          <HeadCell className="w-full">{FIELDS[field]}</HeadCell>
          <HeadCell>By</HeadCell>
          <HeadCell>Guardrails</HeadCell>
          <HeadCell numeric>Cost</HeadCell>
          <HeadCell numeric>Run</HeadCell>
        </tr>
      </thead>
      <tbody>
        {rows.map((run) => (
          <Row key={run.id} className="relative">
            <Cell className="text-muted">
              <Time value={run.time} show="date" />
            </Cell>
            <Cell className={run.symbol ? "font-semibold" : "text-muted"}>{choiceWords(run)}</Cell>
            <Cell>
              <ResultBadge run={run} />
            </Cell>
            <Cell className="min-w-56 max-w-0 truncate text-muted">{run[field] ?? run.reason}</Cell>
            <Cell>
              <MindBadge mind={run.mind} />
            </Cell>
            <Cell>
              <GuardrailBadge outcome={run.guardrail} />
            </Cell>
            <Cell numeric className="text-muted">
              {run.mind === RULES ? "–" : costWords(run.dollars)}
            </Cell>
            <Cell numeric>
              <Link href={`/runs/${run.id}`} prefetch={false} className="link after:absolute after:inset-0">
                {run.id}
              </Link>
            </Cell>
          </Row>
        ))}
      </tbody>
    </Table>
  );
}

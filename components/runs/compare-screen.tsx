"use client";

import { useQuery } from "@tanstack/react-query";
import { diffLines } from "diff";
import Link from "next/link";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Input } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { formatDate, formatLatency, formatNumber } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { REASONING_FIELDS } from "@/server/agents/traders/terms";
import type { RunRecord } from "@/server/orchestrator/runs/record";
import { GuardrailBadge, MindBadge, ResultBadge } from "./badges";
import { choiceWords, costWords, FIELDS } from "./wording";

const SIDES = { a: parseAsString.withDefault(""), b: parseAsString.withDefault("") };
const PROMPTS = { research: "The researcher's prompt", decision: "The decision maker's prompt" };

const ROWS: Record<string, (record: RunRecord) => ReactNode> = {
  Date: ({ run }) => formatDate(run.time),
  "Decided by": ({ run }) => <MindBadge mind={run.mind} />,
  "Prompt version": ({ run }) => <code>{run.version}</code>,
  Candidates: ({ findings }) => findings?.candidates.map(({ ticker }) => ticker).join(", "),
  Choice: ({ run }) => <span className="font-semibold">{choiceWords(run)}</span>,
  Result: ({ run }) => <ResultBadge run={run} />,
  ...Object.fromEntries(REASONING_FIELDS.map((field) => [FIELDS[field], ({ run }: RunRecord) => run[field]])),
  Guardrails: ({ run }) => <GuardrailBadge outcome={run.guardrail} />,
  Tokens: ({ run }) => formatNumber(run.tokens),
  Cost: ({ run }) => costWords(run.dollars),
  Latency: ({ run }) => formatLatency(run.latencyMs),
};

function PromptChange({ phase, records }: { phase: keyof typeof PROMPTS; records: RunRecord[] }): ReactNode {
  const [before = "", after = ""] = records.map(
    ({ phases }) => phases[phase]?.entries.find((entry) => entry.type === "prompt")?.system,
  );
  if (!before && !after) return null;
  const changes = diffLines(before, after).filter(({ added, removed }) => added || removed);
  return (
    <Card>
      <CardHeader
        title={PROMPTS[phase]}
        description={changes.length > 0 ? "The lines that differ." : "It is the same in both."}
      />
      {changes.map(({ value, added }) => {
        const Mark = added ? "ins" : "del";
        return (
          <Mark
            key={`${added} ${value}`}
            className={cn(
              "flex gap-3 px-4 py-2 font-mono text-xs leading-5 no-underline",
              added ? "bg-positive-soft" : "bg-negative-soft",
            )}
          >
            <span>{added ? "+" : "−"}</span>
            <span className="min-w-0 whitespace-pre-wrap break-words">{value.trimEnd()}</span>
          </Mark>
        );
      })}
    </Card>
  );
}

function Comparison({ records }: { records: [RunRecord, RunRecord] }): ReactNode {
  const sides = Object.entries({ a: records[0], b: records[1] });
  return (
    <>
      <Card>
        <Table aria-label="The two runs" className="table-fixed">
          <thead>
            <tr>
              <HeadCell className="w-24 sm:w-40">Run</HeadCell>
              {sides.map(([side, { run }]) => (
                <HeadCell key={side}>
                  <Link href={`/runs/${run.id}`} className="link">
                    {run.id}
                  </Link>
                </HeadCell>
              ))}
            </tr>
          </thead>
          <tbody>
            {Object.entries(ROWS).map(([name, show]) => (
              <Row key={name} className="align-top">
                <Cell className="whitespace-normal text-muted">{name}</Cell>
                {sides.map(([side, record]) => (
                  <Cell key={side} className="whitespace-pre-line break-words">
                    {show(record) || "–"}
                  </Cell>
                ))}
              </Row>
            ))}
          </tbody>
        </Table>
      </Card>
      <PromptChange phase="research" records={records} />
      <PromptChange phase="decision" records={records} />
    </>
  );
}

export function CompareScreen(): ReactNode {
  const { runs } = useTRPC();
  const [{ a, b }, setSides] = useQueryStates(SIDES);
  const enabled = Boolean(a && b);
  const first = useQuery(runs.get.queryOptions({ id: a }, { enabled }));
  const second = useQuery(runs.get.queryOptions({ id: b }, { enabled }));
  return (
    <>
      <PageHeader title="Compare two runs" description="What changed in the prompts, and what came of it.">
        <form
          className="flex gap-2"
          action={(values) => void setSides({ a: textOf(values, "a").trim(), b: textOf(values, "b").trim() })}
        >
          <Input key={`a ${a}`} name="a" aria-label="First run" defaultValue={a} required className="max-w-36" />
          <Input key={`b ${b}`} name="b" aria-label="Second run" defaultValue={b} required className="max-w-36" />
          <Button type="submit">Compare</Button>
        </form>
      </PageHeader>
      {enabled ? (
        <Loaded query={first}>
          {(one) => <Loaded query={second}>{(two) => <Comparison records={[one, two]} />}</Loaded>}
        </Loaded>
      ) : (
        <EmptyState
          title="Name two runs"
          description="A run's id is its desk, a dot and a number, such as value.120."
        />
      )}
    </>
  );
}

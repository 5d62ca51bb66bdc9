import Link from "next/link";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { formatLabel, formatMoney, formatShare } from "@/components/ui/format";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { REASONING_FIELDS } from "@/server/agents/traders/terms";
import type { RunRecord } from "@/server/orchestrator/runs/record";
import { SituationCard } from "./situation-card";
import { SourceLink } from "./source-link";
import { TranscriptCard } from "./transcript";
import { choiceWords, FIELDS } from "./wording";

const JUDGED = { supported: "positive", "partly-supported": "warning", unsupported: "negative" } as const;

function Columns({ main, children }: { main: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
      <div className="grid min-w-0 grid-cols-1 gap-4">{main}</div>
      <div className="grid min-w-0 grid-cols-1 gap-4">{children}</div>
    </div>
  );
}

function Nothing({ record: { run }, what }: { record: RunRecord; what: string }): ReactNode {
  const isOpen = run.result === "open";
  return (
    <Card>
      <EmptyState
        title={isOpen ? `No ${what} yet` : `No ${what}`}
        description={isOpen ? choiceWords(run) : run.reason}
      />
    </Card>
  );
}

export function ResearchView({ record }: { record: RunRecord }): ReactNode {
  const { findings, judgement, phases, brief } = record;
  const candidates = findings && (
    <Card>
      <CardHeader title="Candidates" description={<span className="break-words">{findings.summary}</span>} />
      <ul className="divide-y">
        {findings.candidates.map(({ ticker, company, price, thesis, sources }) => {
          const judged = judgement?.labels.find((label) => label.ticker === ticker);
          return (
            <li key={`${ticker} ${thesis}`} className="grid grid-cols-1 gap-1 break-words px-4 py-3">
              <p className="flex items-baseline gap-2">
                <span className="font-semibold">{ticker}</span>
                <span className="truncate text-muted">{company}</span>
                <span className="ml-auto tabular-nums">{formatMoney(price)}</span>
              </p>
              <p className="whitespace-pre-line">{thesis}</p>
              {[...new Set(sources)].map((url) => (
                <p key={url} className="text-xs">
                  <SourceLink url={url} />
                </p>
              ))}
              {judged && (
                <p className="text-muted text-xs leading-5">
                  <Badge tone={JUDGED[judged.label]}>{formatLabel(judged.label)}, model-labelled</Badge> {judged.reason}
                </p>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
  const situation = brief && <SituationCard situation={brief.situation} />;
  return (
    <Columns
      main={
        <>
          {candidates ?? <Nothing record={record} what="research" />}
          {phases.research && situation}
        </>
      }
    >
      {phases.research ? (
        <TranscriptCard title="What the researcher saw and said" record={phases.research} />
      ) : (
        situation
      )}
      {phases.judge && <TranscriptCard title="What the judge saw and said" record={phases.judge} />}
    </Columns>
  );
}

export function DecisionView({ record }: { record: RunRecord }): ReactNode {
  const { run, choice, phases, brief } = record;
  const forecasts = choice?.forecasts.map(({ ticker, probability }) => `${ticker} ${formatShare(probability)}`);
  const reasoning = choice && (
    <Card>
      <CardHeader title={choiceWords(run)} description={`With a confidence of ${formatShare(choice.confidence)}`} />
      <dl className="divide-y">
        {[
          ...REASONING_FIELDS.map((field) => [FIELDS[field], choice[field]]),
          ["Chance of a rise in five days", forecasts?.join(", ") || "None stated"],
        ].map(([name, text]) => (
          <div key={name} className="px-4 py-3">
            <dt className="text-faint text-xs">{name}</dt>
            <dd className="mt-1 whitespace-pre-line break-words">{text}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
  return (
    <Columns main={reasoning ?? <Nothing record={record} what="decision" />}>
      {phases.decision ? (
        <TranscriptCard title="What the decision maker saw and said" record={phases.decision} />
      ) : (
        brief && <SituationCard situation={brief.situation} />
      )}
    </Columns>
  );
}

export function ExecutionView({ record }: { record: RunRecord }): ReactNode {
  const { run, execution } = record;
  if (execution.length === 0) return <Nothing record={record} what="order" />;
  return (
    <Card>
      <CardHeader
        title="From the intent to the broker"
        description="The price is the feed's. Each step opens in the causal graph."
      >
        <Link href={`/desks/${run.desk}?tab=orders`} className="link">
          The desk's orders
        </Link>
      </CardHeader>
      <ol className="divide-y">
        {execution.map(({ id, title, summary, tone, time }) => (
          <li
            key={id}
            className="relative flex flex-wrap items-baseline gap-x-4 gap-y-1 px-4 py-2.5 hover:bg-subtle/50"
          >
            <span className="sm:w-64">
              {tone === "neutral" ? <span className="font-medium">{title}</span> : <Badge tone={tone}>{title}</Badge>}
            </span>
            <span className="min-w-0 flex-1 basis-56 break-words text-muted">{summary}</span>
            <Time value={time} className="text-faint text-xs" />
            <DecisionLink id={id} className="text-xs tabular-nums after:absolute after:inset-0" />
          </li>
        ))}
      </ol>
    </Card>
  );
}

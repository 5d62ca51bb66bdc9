"use client";

import { useQuery } from "@tanstack/react-query";
import { Columns2, RotateCcw, Waypoints } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Facts } from "@/components/ui/facts";
import { formatDate, formatLabel, formatLatency, formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { Time } from "@/components/ui/time";
import { RULES } from "@/server/agents/traders/terms";
import { parseId } from "@/server/mesh/ids";
import type { RunRecord } from "@/server/orchestrator/runs/record";
import type { ReplayedPhase } from "@/server/orchestrator/runs/replay";
import { GuardrailBadge, MindBadge, ResultBadge } from "./badges";
import { DecisionView, ExecutionView, ResearchView } from "./views";
import { choiceWords, costWords } from "./wording";

/** A transcript grows between the desk's commits, which are all that the live stream tells of. */
const WHILE_ASKING_MS = 1_000;

function ReplayNotice({ phases }: { phases: ReplayedPhase[] }): ReactNode {
  const faults = phases.flatMap(({ phase, difference }) => (difference ? `${formatLabel(phase)}: ${difference}` : []));
  if (faults.length > 0) return <Notice tone="negative">{faults.join(" ")}</Notice>;
  return (
    <Notice tone="positive">
      Replayed with no model call. The record has its sealed hash, and gives the answers in the log.
    </Notice>
  );
}

function Run({ record }: { record: RunRecord }): ReactNode {
  const { run, brief, previous, previousVersion } = record;
  const replay = useQuery(useTRPC().runs.replay.queryOptions({ id: run.id }, { enabled: false }));
  const usedModel = run.mind !== RULES;
  const other = previousVersion ?? previous;
  return (
    <>
      <PageHeader
        title={choiceWords(run)}
        description={
          <>
            A run of{" "}
            <Link href={`/runs?desk=${run.desk}`} className="link">
              {run.desk}
            </Link>{" "}
            after the close of {formatDate(run.time)}, {run.onDemand ? "at a person's request" : "on schedule"}.
          </>
        }
      >
        <SimulatedBadge desk={run.desk} />
        {usedModel && (
          <Button pending={replay.isFetching} onClick={() => replay.refetch()}>
            {!replay.isFetching && <RotateCcw />} Replay
          </Button>
        )}
        {other && (
          <Button asChild>
            <Link href={`/runs/compare?a=${other}&b=${run.id}`}>
              <Columns2 /> Compare
            </Link>
          </Button>
        )}
        <Button asChild>
          <Link href={`/decisions/${run.id}`}>
            <Waypoints /> Causal graph
          </Link>
        </Button>
      </PageHeader>
      {(run.result === "failed" || run.result === "stopped") && run.reason && (
        <Notice tone={run.result === "failed" ? "negative" : "warning"}>{run.reason}</Notice>
      )}
      {replay.error ? (
        <Notice tone="warning">{replay.error.message}</Notice>
      ) : (
        replay.data && <ReplayNotice phases={replay.data} />
      )}
      <Card>
        <Facts
          facts={{
            Result: <ResultBadge run={run} />,
            "Decided by": <MindBadge mind={run.mind} />,
            ...(usedModel && {
              "Prompt version": <code>{run.version}</code>,
              Guardrails: <GuardrailBadge outcome={run.guardrail} />,
              Tokens: formatNumber(run.tokens),
              Cost: costWords(run.dollars),
              Latency: formatLatency(run.latencyMs),
            }),
            Recorded: <Time value={run.startedAt} />,
          }}
        />
        {usedModel && brief?.isReplay && (
          <p className="border-t px-4 py-2 text-muted text-xs">
            This desk replays a market. Its tools saw nothing after that close, but a model may already know a real
            period.
          </p>
        )}
      </Card>
      <Tabs
        label="Phases"
        tabs={[
          { id: "research", label: "Research", content: <ResearchView record={record} /> },
          { id: "decision", label: "Decision", content: <DecisionView record={record} /> },
          { id: "execution", label: "Execution", content: <ExecutionView record={record} /> },
        ]}
      />
    </>
  );
}

export function RunScreen({ id }: { id: string }): ReactNode {
  const record = useQuery(
    useTRPC().runs.get.queryOptions(
      { id },
      {
        ...liveOn(parseId(id)?.desk),
        refetchInterval: ({ state }) =>
          state.data?.run.result === "open" && !state.data.choice ? WHILE_ASKING_MS : false,
      },
    ),
  );
  return <Loaded query={record}>{(data) => <Run key={data.run.id} record={data} />}</Loaded>;
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { Route } from "lucide-react";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { formatLabel } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import { formatId } from "@/server/mesh/ids";
import type { SagaTimeline } from "@/server/orchestrator/operations/sagas";
import type { StepState } from "@/server/transactions/saga/events";
import { Chain } from "./chain";
import { PagedList, useCursor } from "./paged-list";

const TONES: Record<StepState | "incident" | "running", Tone> = {
  running: "info",
  waiting: "info",
  confirming: "info",
  completed: "positive",
  recovering: "warning",
  partial: "warning",
  escalated: "warning",
  compensated: "warning",
  failed: "negative",
  incident: "negative",
};

function Saga({ desk, seq, name, subject, time, end, reason, moves }: SagaTimeline & { desk: string }): ReactNode {
  const links = moves.map((move) => ({
    key: move.seq,
    content: (
      <div className="grid justify-items-start gap-0.5" title={move.reason}>
        <Badge tone={TONES[move.state]}>{formatLabel(move.step)}</Badge>
        <span className="px-1.5 text-muted text-xs">
          {move.state !== "completed" && <span className="block">{formatLabel(move.state)}</span>}
          <Time value={move.time} show="date" />
        </span>
      </div>
    ),
  }));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className="font-medium">
          {formatLabel(name)}
          {subject && ` in ${subject}`}
        </span>
        <Badge tone={TONES[end ?? "running"]}>{formatLabel(end ?? "running")}</Badge>
        <DecisionLink id={formatId(desk, seq)} />
        <Time value={time} show="date" className="ml-auto text-muted" />
      </div>
      <Chain links={links} />
      {reason && <p className="break-words text-muted">{reason}</p>}
    </>
  );
}

export function SagasTab({ desk }: { desk: string }): ReactNode {
  const cursor = useCursor("sagas", desk);
  const query = useQuery(useTRPC().operations.sagas.queryOptions({ desk, before: cursor.before }));
  return (
    <PagedList
      title="Sagas"
      description="Each trade's steps, and what was undone when one failed. Dates are on the desk's clock."
      empty={{
        icon: Route,
        title: "No sagas in this stretch of the log",
        description: "One begins when a trade passes the gate.",
      }}
      query={query}
      cursor={cursor}
    >
      {(saga) => <Saga {...saga} desk={desk} />}
    </PagedList>
  );
}

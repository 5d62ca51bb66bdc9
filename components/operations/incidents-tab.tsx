"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import { toastError } from "@/components/ui/toaster";
import { formatId } from "@/server/mesh/ids";
import type { Incident } from "@/server/orchestrator/operations/troubles";
import { PagedList, useCursor } from "./paged-list";

function Actions({ desk, seq, isAcknowledged }: { desk: string; seq: number; isAcknowledged: boolean }): ReactNode {
  const trpc = useTRPC();
  const acknowledge = useMutation(trpc.operations.acknowledge.mutationOptions({ onError: toastError }));
  const resolve = useMutation(trpc.manageDesks.closeIncident.mutationOptions({ onError: toastError }));
  return (
    <div className="ml-auto flex gap-2">
      {!isAcknowledged && (
        <Button size="sm" pending={acknowledge.isPending} onClick={() => acknowledge.mutate({ desk, seq })}>
          Acknowledge
        </Button>
      )}
      <Button size="sm" pending={resolve.isPending} onClick={() => resolve.mutate({ desk, seq })}>
        Resolve
      </Button>
    </div>
  );
}

function IncidentItem({ desk, incident }: { desk: string; incident: Incident }): ReactNode {
  const { seq, decision, title, detail, raisedAt, acknowledgedAt, closedAt } = incident;
  const [tone, state] = closedAt
    ? (["positive", "Resolved"] as const)
    : acknowledgedAt
      ? (["warning", "Acknowledged"] as const)
      : (["negative", "Open"] as const);
  const moments = { Raised: raisedAt, Acknowledged: acknowledgedAt, Resolved: closedAt };
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Badge tone={tone}>{state}</Badge>
        <span className="font-medium">{title}</span>
        {decision !== null && <DecisionLink id={formatId(desk, seq)} />}
        {useCan("operate") && !closedAt && <Actions desk={desk} seq={seq} isAcknowledged={acknowledgedAt !== null} />}
      </div>
      <p className="break-words">{detail ?? "Its details need more clearance."}</p>
      <p className="flex flex-wrap gap-x-4 text-muted text-xs">
        {Object.entries(moments).map(
          ([name, at]) =>
            at && (
              <span key={name}>
                {name} <Time value={at} />
              </span>
            ),
        )}
      </p>
    </>
  );
}

export function IncidentsTab({ desk }: { desk: string }): ReactNode {
  const cursor = useCursor("incidents", desk);
  const query = useQuery(useTRPC().operations.incidents.queryOptions({ desk, before: cursor.before }));
  return (
    <PagedList
      title="Incidents"
      description="What the desk could not put right by itself. The audit log records who acknowledged and resolved each."
      empty={{ icon: CircleCheck, title: "No incidents", description: "This desk has raised none." }}
      query={query}
      cursor={cursor}
    >
      {(incident) => <IncidentItem desk={desk} incident={incident} />}
    </PagedList>
  );
}

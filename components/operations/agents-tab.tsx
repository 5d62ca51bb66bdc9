"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { agentPath } from "@/components/agents/wording";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { DataTable } from "@/components/ui/data-table";
import { formatCount, formatDate, formatLabel, formatLatency, formatNumber } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import type { AgentStatus, AgentStatuses } from "@/server/orchestrator/operations/agents";
import { DeliveryCard } from "./delivery-card";
import { REFRESH } from "./wording";

const TRIPS: Record<string, string> = {
  limit: "Broke a hard limit",
  guardrail: "Exhausted a guardrail",
  overconfidence: "Was overconfident",
};

/** A quiet slice is low and a failed one tall, so that colour does not stand alone. */
const MARKS = { quiet: "h-1 bg-line-strong", published: "h-3 bg-accent/70", failed: "h-5 bg-negative" };

function total({ timeline }: AgentStatus, of: "published" | "failed"): number {
  return timeline.reduce((sum, slice) => sum + slice[of], 0);
}

function Status(agent: AgentStatus): ReactNode {
  const failed = total(agent, "failed");
  if (failed > 0) return <Badge tone="negative">{formatCount(failed, "failure")}</Badge>;
  return total(agent, "published") > 0 ? <Badge tone="positive">Active</Badge> : <Badge>Quiet</Badge>;
}

function Timeline({ timeline, slices }: Pick<AgentStatus, "timeline"> & Pick<AgentStatuses, "slices">): ReactNode {
  return (
    <div aria-hidden className="flex h-5 min-w-60 items-end gap-0.5">
      {timeline.map((slice, index) => (
        <span
          key={index}
          title={`${slices[index] ? `${formatDate(slices[index])}: ` : ""}${formatCount(slice.published, "event")}, ${formatCount(slice.failed, "failure")}`}
          className={cn("flex-1 rounded-xs", MARKS[slice.failed ? "failed" : slice.published ? "published" : "quiet"])}
        />
      ))}
    </div>
  );
}

function Statuses({ agents, slices }: AgentStatuses): ReactNode {
  const times = slices.filter((time) => time !== null).map(formatDate);
  return (
    <Card>
      <CardHeader
        title="Status and latency"
        description="Over the desk's latest events. Latency is a moving average since it last started."
      >
        {Object.entries(MARKS).map(([name, mark]) => (
          <span key={name} className="flex items-center gap-1.5 pl-1 text-muted text-xs">
            <span className={cn("w-2 rounded-xs", mark)} /> {formatLabel(name)}
          </span>
        ))}
      </CardHeader>
      <DataTable
        label="Status and latency"
        rows={agents}
        keyOf={({ id }) => id}
        columns={[
          { label: "Agent", className: "font-medium", cell: ({ id, role }) => <span title={role}>{id}</span> },
          { label: "Space", className: "text-muted", cell: ({ space }) => formatLabel(space) },
          { label: "Status", cell: Status },
          {
            label: "Timeline",
            heading: (
              <span className="flex justify-between">
                <span>{times[0] ?? "Timeline"}</span>
                <span>{times.at(-1)}</span>
              </span>
            ),
            layout: "w-full",
            cell: ({ timeline }) => <Timeline timeline={timeline} slices={slices} />,
          },
          { label: "Events", numeric: true, cell: (agent) => formatNumber(total(agent, "published")) },
          {
            label: "Latency",
            numeric: true,
            cell: ({ latencyMs }) => (latencyMs === null ? "–" : formatLatency(latencyMs)),
          },
        ]}
      />
    </Card>
  );
}

function Trips({ desk, trips }: Pick<AgentStatuses, "trips"> & { desk: string }): ReactNode {
  return (
    <Card>
      <CardHeader title="Guardrail trips" description="By agent and type, over the desk's whole life." />
      {trips.length === 0 && <CardBody className="text-muted">No agent has tripped one.</CardBody>}
      <ul className="divide-y">
        {trips.map(({ agent, kind, count }) => (
          <li key={`${agent} ${kind}`} className="flex gap-3 px-4 py-2">
            <Link href={agentPath(desk, agent)} className="link font-medium">
              {agent}
            </Link>
            <span className="flex-1 text-muted">{TRIPS[kind] ?? formatLabel(kind)}</span>
            {formatCount(count, "time")}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function AgentsTab({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().operations.agents.queryOptions({ desk }, REFRESH));
  return (
    <Loaded query={query}>
      {(statuses) => (
        <div className="grid grid-cols-1 gap-5">
          <div className="grid grid-cols-1 gap-5 lg:grid-cols-[minmax(0,1fr)_22rem]">
            <DeliveryCard desk={desk} agents={statuses.agents.map(({ id }) => id)} />
            <Trips desk={desk} trips={statuses.trips} />
          </div>
          <Statuses {...statuses} />
        </div>
      )}
    </Loaded>
  );
}

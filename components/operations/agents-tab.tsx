"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatCount, formatDate, formatLabel, formatNumber } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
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

function AgentRow({
  id,
  role,
  space,
  latencyMs,
  timeline,
  slices,
}: AgentStatus & Pick<AgentStatuses, "slices">): ReactNode {
  const total = (key: "published" | "failed"): number => timeline.reduce((sum, slice) => sum + slice[key], 0);
  const [published, failed] = [total("published"), total("failed")];
  return (
    <Row>
      <Cell className="font-medium" title={role}>
        {id}
      </Cell>
      <Cell className="text-muted">{formatLabel(space)}</Cell>
      <Cell>
        {failed > 0 ? (
          <Badge tone="negative">{formatCount(failed, "failure")}</Badge>
        ) : (
          <Badge tone={published > 0 ? "positive" : "neutral"}>{published > 0 ? "Active" : "Quiet"}</Badge>
        )}
      </Cell>
      <Cell className="w-full">
        <div aria-hidden className="flex h-5 min-w-60 items-end gap-0.5">
          {timeline.map((slice, index) => (
            <span
              key={index}
              title={`${slices[index] ? `${formatDate(slices[index])}: ` : ""}${formatCount(slice.published, "event")}, ${formatCount(slice.failed, "failure")}`}
              className={cn(
                "flex-1 rounded-xs",
                MARKS[slice.failed ? "failed" : slice.published ? "published" : "quiet"],
              )}
            />
          ))}
        </div>
      </Cell>
      <Cell numeric>{formatNumber(published)}</Cell>
      <Cell numeric>{latencyMs === null ? "–" : `${formatNumber(latencyMs, { digits: 2 })} ms`}</Cell>
    </Row>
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
      <Table aria-label="Status and latency">
        <thead>
          <tr>
            <HeadCell>Agent</HeadCell>
            <HeadCell>Space</HeadCell>
            <HeadCell>Status</HeadCell>
            <HeadCell>
              <span className="flex justify-between">
                <span>{times[0] ?? "Timeline"}</span> <span>{times.at(-1)}</span>
              </span>
            </HeadCell>
            <HeadCell numeric>Events</HeadCell>
            <HeadCell numeric>Latency</HeadCell>
          </tr>
        </thead>
        <tbody>
          {agents.map((agent) => (
            <AgentRow key={agent.id} {...agent} slices={slices} />
          ))}
        </tbody>
      </Table>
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
            <Link href={`/agents/${agent}?desk=${desk}`} className="link font-medium">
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

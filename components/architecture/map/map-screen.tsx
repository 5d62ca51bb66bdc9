"use client";

import { useQuery } from "@tanstack/react-query";
import { Play, Workflow } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { MapHeader } from "@/components/architecture/header";
import { useDesk } from "@/components/desks/desk-picker";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatCount } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { Pipeline } from "@/server/orchestrator/explorer/pipeline";
import { AgentPanel } from "./agent-panel";
import { Canvas } from "./canvas";

const KEY = { "bg-chart-3": "Into the chosen agent", "bg-accent": "Out of it" };

function DeskMap({ desk, pipeline }: { desk: string; pipeline: Pipeline }): ReactNode {
  const { data: flows = [] } = useQuery(useTRPC().explorer.traffic.queryOptions({ desk }, liveOn(desk)));
  const [wanted, select] = useQueryState("agent");
  const agent = pipeline.components.find(({ id }) => id === wanted);

  const latest = Math.max(0, ...flows.map(({ last }) => last));
  const [look, setLook] = useState({ after: 0, through: latest, replays: 0 });
  if (latest !== look.through) setLook({ after: look.through, through: latest, replays: 0 });
  const wave = { id: `${latest} ${look.replays}`, flows: flows.filter(({ last }) => last > look.after) };
  const events = flows.reduce((sum, { count }) => sum + count, 0);

  return (
    <>
      <Card className="overflow-hidden">
        <div className="flex flex-wrap items-center gap-x-5 gap-y-1 border-b px-4 py-2 text-muted text-xs">
          <p className="mr-auto tabular-nums">
            <b className="font-semibold text-ink">
              {formatCount(pipeline.components.length, "agent")}, {formatCount(pipeline.routes.length, "route")}.
            </b>{" "}
            Counts are of the last {formatCount(events, "event")}. Choose an agent to follow its routes.
          </p>
          {Object.entries(KEY).map(([colour, meaning]) => (
            <span key={colour} className="flex items-center gap-1.5">
              <span className={`h-0.5 w-4 ${colour}`} />
              {meaning}
            </span>
          ))}
          <Button
            size="sm"
            className="text-ink motion-reduce:hidden"
            onClick={() => setLook({ ...look, after: 0, replays: look.replays + 1 })}
          >
            <Play />
            Replay
          </Button>
        </div>
        <Canvas pipeline={pipeline} flows={flows} wave={wave} select={select} selected={agent?.id ?? null} />
      </Card>
      {agent && <AgentPanel desk={desk} agent={agent} onClose={() => select(null)} />}
    </>
  );
}

function LoadedMap({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().explorer.pipeline.queryOptions({ desk }));
  return <Loaded query={query}>{(pipeline) => <DeskMap desk={desk} pipeline={pipeline} />}</Loaded>;
}

export function MapScreen(): ReactNode {
  const { name } = useDesk();
  return (
    <>
      <MapHeader />
      {name ? (
        <LoadedMap key={name} desk={name} />
      ) : (
        <EmptyState icon={Workflow} title="No desk yet" description="A map appears once there is one." />
      )}
    </>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Caption } from "@/components/architecture/experiments/bench";
import { SightingLink } from "@/components/architecture/sighting";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatLabel } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import type { Component } from "@/server/orchestrator/explorer/pipeline";

function Types({ title, types, none }: { title: string; types: string[]; none: string }): ReactNode {
  return (
    <div>
      <Caption>{title}</Caption>
      <p className="flex flex-wrap gap-1 text-muted">
        {types.length === 0 && none}
        {types.map((type) => (
          <Badge key={type}>{type}</Badge>
        ))}
      </p>
    </div>
  );
}

export function AgentPanel({ desk, agent, onClose }: { desk: string; agent: Component; onClose(): void }): ReactNode {
  const { id, role, space, clearance, inputs, outputs } = agent;
  const latest = useQuery(useTRPC().explorer.latestOfAgent.queryOptions({ desk, agent: id }, liveOn(desk)));
  return (
    <section aria-label="Component" className="popover sticky bottom-3 z-10 max-h-[45dvh] overflow-y-auto p-4">
      <header className="mb-3 flex items-start gap-3">
        <div className="flex flex-1 flex-wrap items-center gap-x-3 gap-y-1">
          <h2 className="font-semibold text-base">{formatLabel(id)}</h2>
          <p className="text-muted">{role}</p>
          <Badge tone="accent">
            In {space}, cleared for {clearance}
          </Badge>
        </div>
        <Button variant="ghost" size="icon" className="-m-1.5" aria-label="Close" onClick={onClose}>
          <X />
        </Button>
      </header>
      <div className="grid grid-cols-1 gap-x-6 gap-y-3 lg:grid-cols-[minmax(0,3fr)_minmax(0,4fr)_minmax(0,5fr)]">
        <Types title="Inputs" types={inputs} none="It subscribes to nothing." />
        <Types title="Outputs" types={outputs} none="It publishes nothing." />
        <div className="text-xs leading-5">
          <Caption>Latest events</Caption>
          <Loaded query={latest}>
            {(events) =>
              events.length === 0
                ? "None among the recent events that you may see."
                : events.map((event) => <SightingLink key={event.id} event={event} />)
            }
          </Loaded>
        </div>
      </div>
    </section>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { DeskPicker, useDesk } from "@/components/desks/desk-picker";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { formatList } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { AgentNotices } from "./agent-notices";
import { ApproversCard } from "./approvers-card";
import { RosterCard } from "./roster-card";

const NO_AGENTS = <EmptyState icon={Bot} title="No agents yet" description="They appear once a desk has started." />;

function DeskAgents({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().agents.roster.queryOptions({ desk }, liveOn(desk)));
  return (
    <Loaded query={query}>
      {({ agents, parked }) => (
        <>
          <div className="grid gap-2 empty:hidden">
            <AgentNotices desk={desk} agents={agents} />
            {parked.length > 0 && (
              <Notice tone="warning">
                Trades in {formatList(parked)} are parked for a person, until the challenge or the dissent clears.
              </Notice>
            )}
          </div>
          {agents.length > 0 ? <RosterCard desk={desk} agents={agents} /> : NO_AGENTS}
          <ApproversCard desk={desk} />
        </>
      )}
    </Loaded>
  );
}

export function AgentsScreen(): ReactNode {
  const { name } = useDesk();
  return (
    <>
      <PageHeader title="Agents" description="Who has earned what, and who is slipping?">
        <SimulatedBadge />
        <DeskPicker />
      </PageHeader>
      {name ? <DeskAgents desk={name} /> : NO_AGENTS}
    </>
  );
}

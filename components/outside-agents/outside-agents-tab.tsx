"use client";

import { useQuery } from "@tanstack/react-query";
import { Plug } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { agentPath } from "@/components/agents/wording";
import { useCan } from "@/components/shell/person";
import { useTRPC, useTRPCClient } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { ActDialog } from "@/components/ui/dialog-form";
import { formatLabel } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Registered } from "@/server/orchestrator/outside/tokens";
import { RegisterDialog } from "./register-dialog";

export function OutsideAgentsTab(): ReactNode {
  const list = useQuery(useTRPC().outsideAgents.list.queryOptions());
  const registers = useCan("agents.register");
  return (
    <Loaded query={list}>
      {({ agents, desks }) => (
        <Card>
          <CardHeader
            title="Outside agents"
            description="They call /api/v1 or its MCP server with a token, which can never approve."
          >
            {registers && <RegisterDialog desks={desks} />}
          </CardHeader>
          {agents.length === 0 ? (
            <EmptyState
              icon={Plug}
              title="No outside agent yet"
              description="An agent from any framework can forecast, vote and ask to trade, under the same gate as the rest."
            />
          ) : (
            <AgentsTable agents={agents} />
          )}
        </Card>
      )}
    </Loaded>
  );
}

function Identity({ agent, desk, version, owner, observeOnly }: Registered): ReactNode {
  return (
    <>
      <p className="flex flex-wrap items-center gap-1.5">
        <Link href={agentPath(desk, agent)} className="link font-medium normal-nums">
          {agent}
        </Link>
        {observeOnly && <Badge tone="info">Observed, not enforced</Badge>}
      </p>
      <p className="max-w-52 truncate text-faint text-xs sm:max-w-72">
        Version {version} · {owner}
      </p>
    </>
  );
}

function AgentsTable({ agents }: { agents: Registered[] }): ReactNode {
  const mayRevoke = useCan("demote");
  return (
    <DataTable
      rows={agents}
      keyOf={({ id }) => id}
      columns={[
        { label: "Agent", cell: Identity },
        {
          label: "Works in",
          layout: "max-sm:hidden",
          cell: ({ desk, space, clearance }) => (
            <>
              <p>{desk}</p>
              <p className="text-faint text-xs">
                {formatLabel(space)} space · {clearance}
              </p>
            </>
          ),
        },
        { label: "Scopes", layout: "max-sm:hidden", className: "text-muted", cell: ({ scopes }) => scopes.join(", ") },
        {
          label: "Registered",
          layout: "max-lg:hidden",
          className: "text-muted",
          cell: ({ createdAt }) => <Time value={createdAt} show="date" />,
        },
        {
          label: "Actions",
          heading: null,
          layout: "w-0",
          cell: ({ agent, desk, revokedAt }) =>
            revokedAt ? <Badge>Revoked</Badge> : mayRevoke && <RevokeDialog agent={agent} desk={desk} />,
        },
      ]}
    />
  );
}

function RevokeDialog({ agent, desk }: Pick<Registered, "agent" | "desk">): ReactNode {
  const { outsideAgents } = useTRPCClient();
  return (
    <ActDialog
      title={`Revoke ${agent}?`}
      description="Its token stops working at once and it drops to shadow. Orders already at the broker stay there: halt the agent to cancel them."
      trigger={<Button aria-label={`Revoke ${agent}`}>Revoke</Button>}
      action="Revoke token"
      danger
      act={() => outsideAgents.revoke.mutate({ name: agent, desk })}
    />
  );
}

"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Plug } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { formatLabel } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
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
            <Table>
              <thead>
                <tr>
                  <HeadCell>Agent</HeadCell>
                  <HeadCell className="max-sm:hidden">Works in</HeadCell>
                  <HeadCell className="max-sm:hidden">Scopes</HeadCell>
                  <HeadCell className="max-lg:hidden">Registered</HeadCell>
                  <HeadCell className="w-0">
                    <span className="sr-only">Actions</span>
                  </HeadCell>
                </tr>
              </thead>
              <tbody>
                {agents.map((agent) => (
                  <AgentRow key={agent.id} registered={agent} />
                ))}
              </tbody>
            </Table>
          )}
        </Card>
      )}
    </Loaded>
  );
}

function AgentRow({ registered }: { registered: Registered }): ReactNode {
  const { agent, desk, version, owner, space, clearance, scopes, observeOnly, createdAt, revokedAt } = registered;
  const revokes = useCan("demote");
  return (
    <Row>
      <Cell>
        <p className="flex flex-wrap items-center gap-1.5">
          <Link href={`/agents/${agent}?desk=${desk}`} className="font-medium normal-nums hover:underline">
            {agent}
          </Link>
          {observeOnly && <Badge tone="info">Observed, not enforced</Badge>}
        </p>
        <p className="max-w-52 truncate text-faint text-xs sm:max-w-72">
          Version {version} · {owner}
        </p>
      </Cell>
      <Cell className="max-sm:hidden">
        <p>{desk}</p>
        <p className="text-faint text-xs">
          {formatLabel(space)} space · {clearance}
        </p>
      </Cell>
      <Cell className="text-muted max-sm:hidden">{scopes.join(", ")}</Cell>
      <Cell className="text-muted max-lg:hidden">
        <Time value={createdAt} show="date" />
      </Cell>
      <Cell>{revokedAt ? <Badge>Revoked</Badge> : revokes && <RevokeDialog agent={agent} desk={desk} />}</Cell>
    </Row>
  );
}

function RevokeDialog({ agent, desk }: Pick<Registered, "agent" | "desk">): ReactNode {
  const revoke = useMutation(useTRPC().outsideAgents.revoke.mutationOptions());
  return (
    <Dialog
      title={`Revoke ${agent}?`}
      description="Its token stops working at once and it drops to shadow. Orders already at the broker stay there: halt the agent to cancel them."
      trigger={<Button aria-label={`Revoke ${agent}`}>Revoke</Button>}
    >
      <Form onSubmit={() => revoke.mutate({ name: agent, desk })} error={revoke.error}>
        <DialogActions>
          <Button type="submit" variant="danger" pending={revoke.isPending}>
            Revoke token
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

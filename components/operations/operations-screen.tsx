"use client";

import { useQuery } from "@tanstack/react-query";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { DeskPicker, useDesk } from "@/components/desks/desk-picker";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { formatCount } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded, LoadingState } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import type { Health } from "@/server/orchestrator/operations/health";
import { AgentsTab } from "./agents-tab";
import { DeadLettersTab } from "./dead-letters-tab";
import { HealthTab } from "./health-tab";
import { IncidentsTab } from "./incidents-tab";
import { LogsTab } from "./logs-tab";
import { SagasTab } from "./sagas-tab";
import { REFRESH } from "./wording";

function verdictOf({ alerts, heartbeats }: Health): string {
  if (alerts.length > 0) return `${formatCount(alerts.length, "alert")} in force.`;
  const stale = heartbeats.filter(({ pulse }) => pulse === "stale").length;
  return stale > 0
    ? `${formatCount(stale, "desk")} without a heartbeat.`
    : "No alert is in force, and no desk is overdue.";
}

function counted(label: string, count = 0): ReactNode {
  return (
    <>
      {label} {count > 0 && <Badge tone="warning">{count}</Badge>}
    </>
  );
}

export function OperationsScreen(): ReactNode {
  const health = useQuery(useTRPC().operations.health.queryOptions(undefined, REFRESH));
  const { name } = useDesk();
  const [{ tab }, setAddress] = useQueryStates({ tab: parseAsString, event: parseAsString, agent: parseAsString });
  const openOn = (list: "incidents" | "deadLetters"): number | undefined =>
    health.data?.[list].find(({ desk }) => desk === name)?.count;
  const ofDesk = (Tab: (props: { desk: string }) => ReactNode): ReactNode =>
    name === undefined ? <LoadingState /> : <Tab key={name} desk={name} />;
  const deskTabs = [
    { id: "agents", label: "Agents", content: ofDesk(AgentsTab) },
    { id: "sagas", label: "Sagas", content: ofDesk(SagasTab) },
    { id: "dead-letters", label: counted("Dead letters", openOn("deadLetters")), content: ofDesk(DeadLettersTab) },
    { id: "incidents", label: counted("Incidents", openOn("incidents")), content: ofDesk(IncidentsTab) },
  ];
  return (
    <>
      <PageHeader title="Operations" description={health.data && verdictOf(health.data)}>
        {deskTabs.some(({ id }) => id === tab) && (
          <DeskPicker onChange={() => setAddress({ event: null, agent: null })} />
        )}
      </PageHeader>
      <Tabs
        label="Operations"
        tabs={[
          {
            id: "health",
            label: "Health",
            content: <Loaded query={health}>{(data) => <HealthTab {...data} />}</Loaded>,
          },
          ...deskTabs,
          { id: "logs", label: "Logs", content: <LogsTab /> },
        ]}
      />
    </>
  );
}

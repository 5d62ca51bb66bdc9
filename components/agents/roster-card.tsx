import { TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { StateBadge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { formatCount, formatLatency, formatPercent } from "@/components/ui/format";
import type { Roster } from "@/server/api/agents/roster";
import { KPI_NAMES, KPIS, type Kpi, WINDOW_DAYS } from "@/server/governance/trust/kpis";
import { LevelBadge } from "./level-badge";
import { TrustTrend } from "./trust-trend";
import { agentPath, NOT_ENOUGH, outlookOf } from "./wording";

function KpiFigure({ name, value, sample, met }: Kpi): ReactNode {
  return (
    <>
      {value === null && (
        <span className="text-faint" title={NOT_ENOUGH}>
          Too few
        </span>
      )}
      {value !== null && met && formatPercent(value)}
      {value !== null && !met && (
        <span className="inline-flex items-center gap-1 text-warning">
          <TriangleAlert role="img" aria-label="Misses its threshold" className="size-3" />
          {formatPercent(value)}
        </span>
      )}
      <span className="block text-faint text-xs">{formatCount(sample, KPIS[name].of)}</span>
    </>
  );
}

function kpiColumn(name: Kpi["name"]): Column<Roster["agents"][number]> {
  return {
    label: KPIS[name].label,
    hint: KPIS[name].meaning,
    numeric: true,
    cell: ({ kpis }) => kpis.map((kpi) => kpi.name === name && <KpiFigure key={name} {...kpi} />),
  };
}

export function RosterCard({ desk, agents }: { desk: string; agents: Roster["agents"] }): ReactNode {
  return (
    <Card aria-label="Roster">
      <CardHeader
        title="Roster"
        description={`Every agent that forecasts, files orders or uses a model, over its last ${WINDOW_DAYS} scored trading days.`}
      />
      <DataTable
        rows={agents}
        keyOf={({ id }) => id}
        columns={[
          {
            label: "Agent and level",
            cell: (agent) => (
              <>
                <Link
                  href={agentPath(desk, agent.id)}
                  title={agent.role}
                  className="link mb-0.5 block w-fit font-medium"
                >
                  {agent.id}
                </Link>
                <LevelBadge agent={agent} />
              </>
            ),
          },
          { label: "Next level", cell: (agent) => <StateBadge {...outlookOf(agent)} /> },
          { label: "Trust", numeric: true, cell: ({ trust, trend }) => <TrustTrend trust={trust} trend={trend} /> },
          ...KPI_NAMES.map(kpiColumn),
          {
            label: "Latency",
            hint: "Its recent mean, in wall time",
            numeric: true,
            className: "text-muted",
            cell: ({ latencyMs }) => (latencyMs === null ? "–" : formatLatency(latencyMs)),
          },
        ]}
      />
    </Card>
  );
}

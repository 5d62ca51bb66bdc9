import { TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { formatCount, formatPercent } from "@/components/ui/format";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import type { Roster } from "@/server/api/agents/roster";
import { KPI_NAMES, KPIS, type Kpi, WINDOW_DAYS } from "@/server/governance/trust/kpis";
import { LevelBadge } from "./level-badge";
import { TrustTrend } from "./trust-trend";
import { agentPath, formatLatency, NOT_ENOUGH, outlookOf } from "./wording";

function KpiCell({ kpi: { name, value, sample, met } }: { kpi: Kpi }): ReactNode {
  return (
    <Cell numeric title={value === null ? NOT_ENOUGH : undefined}>
      {value === null && <span className="text-faint">Too few</span>}
      {value !== null && met && formatPercent(value)}
      {value !== null && !met && (
        <span className="inline-flex items-center gap-1 text-warning">
          <TriangleAlert role="img" aria-label="Misses its threshold" className="size-3" />
          {formatPercent(value)}
        </span>
      )}
      <span className="block text-faint text-xs">{formatCount(sample, KPIS[name].of)}</span>
    </Cell>
  );
}

export function RosterCard({ desk, agents }: { desk: string; agents: Roster["agents"] }): ReactNode {
  return (
    <Card aria-label="Roster">
      <CardHeader
        title="Roster"
        description={`Every agent that forecasts, files orders or uses a model, over its last ${WINDOW_DAYS} scored trading days.`}
      />
      <Table className="tabular-nums">
        <thead>
          <tr>
            <HeadCell>Agent and level</HeadCell>
            <HeadCell>Next level</HeadCell>
            <HeadCell numeric>Trust</HeadCell>
            {KPI_NAMES.map((name) => (
              <HeadCell key={name} numeric title={KPIS[name].meaning}>
                {KPIS[name].label}
              </HeadCell>
            ))}
            <HeadCell numeric title="Its recent mean, in wall time">
              Latency
            </HeadCell>
          </tr>
        </thead>
        <tbody>
          {agents.map((agent) => {
            const { label, tone } = outlookOf(agent);
            return (
              <Row key={agent.id}>
                <Cell>
                  <Link
                    href={agentPath(desk, agent.id)}
                    title={agent.role}
                    className="link mb-0.5 block w-fit font-medium"
                  >
                    {agent.id}
                  </Link>
                  <LevelBadge agent={agent} />
                </Cell>
                <Cell>
                  <Badge tone={tone}>{label}</Badge>
                </Cell>
                <Cell numeric>
                  <TrustTrend trust={agent.trust} trend={agent.trend} />
                </Cell>
                {agent.kpis.map((kpi) => (
                  <KpiCell key={kpi.name} kpi={kpi} />
                ))}
                <Cell numeric className="text-muted">
                  {agent.latencyMs === null ? "–" : formatLatency(agent.latencyMs)}
                </Cell>
              </Row>
            );
          })}
        </tbody>
      </Table>
    </Card>
  );
}

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { formatDate } from "@/components/ui/format";
import { ROUTING_SIGNALS, type RoutingSignal, SELECT_FROM, SIGNAL_KINDS } from "@/server/agents/arena/terms";
import type { ArenaRun } from "@/server/orchestrator/arena/runs";
import { formatLabel } from "@/server/platform/figures";
import { score } from "./score";

const SIGNAL_COLUMNS = Object.entries(ROUTING_SIGNALS).map(
  ([signal, label]): Column<ArenaRun["routes"][number]> => ({
    label,
    numeric: true,
    className: "text-muted",
    cell: ({ signals }) => score(signals[signal as RoutingSignal]),
  }),
);

export function TriageCard({ run: { symbol, kind, time, routes, votes } }: { run: ArenaRun }): ReactNode {
  const failures = votes[0]?.failures ?? {};
  return (
    <Card>
      <CardHeader
        title={`Who was selected for ${symbol}`}
        description={`${SIGNAL_KINDS[kind]}, ${formatDate(time)}. The score is the mean of the signals that have data, and a strategy takes part from ${SELECT_FROM}.`}
      />
      <DataTable
        label="Routing"
        rows={routes.toSorted((a, b) => b.score - a.score)}
        keyOf={({ strategy }) => strategy}
        columns={[
          { label: "Strategy", className: "font-medium", cell: ({ strategy }) => formatLabel(strategy) },
          {
            label: "Triage",
            cell: ({ strategy, selected }) =>
              strategy in failures ? (
                <Badge tone="negative" title={failures[strategy]}>
                  Failed
                </Badge>
              ) : (
                <Badge tone={selected ? "info" : "neutral"}>{selected ? "Selected" : "Left out"}</Badge>
              ),
          },
          { label: "Score", numeric: true, className: "font-medium", cell: (route) => score(route.score) },
          ...SIGNAL_COLUMNS,
        ]}
      />
    </Card>
  );
}

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { formatDate } from "@/components/ui/format";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { ROUTING_SIGNALS, type RoutingSignal, SELECT_FROM, SIGNAL_KINDS } from "@/server/agents/arena/terms";
import type { ArenaRun } from "@/server/orchestrator/arena/runs";
import { formatLabel } from "@/server/platform/figures";
import { score } from "./score";

const SIGNALS = Object.keys(ROUTING_SIGNALS) as RoutingSignal[];

export function TriageCard({ run: { symbol, kind, time, routes, votes } }: { run: ArenaRun }): ReactNode {
  const failures = votes[0]?.failures ?? {};
  return (
    <Card>
      <CardHeader
        title={`Who was selected for ${symbol}`}
        description={`${SIGNAL_KINDS[kind]}, ${formatDate(time)}. The score is the mean of the signals that have data, and a strategy takes part from ${SELECT_FROM}.`}
      />
      <Table aria-label="Routing">
        <thead>
          <tr>
            <HeadCell>Strategy</HeadCell>
            <HeadCell>Triage</HeadCell>
            <HeadCell numeric>Score</HeadCell>
            {SIGNALS.map((signal) => (
              <HeadCell key={signal} numeric>
                {ROUTING_SIGNALS[signal]}
              </HeadCell>
            ))}
          </tr>
        </thead>
        <tbody>
          {routes
            .toSorted((a, b) => b.score - a.score)
            .map((route) => (
              <Row key={route.strategy}>
                <Cell className="font-medium">{formatLabel(route.strategy)}</Cell>
                <Cell>
                  {route.strategy in failures ? (
                    <Badge tone="negative" title={failures[route.strategy]}>
                      Failed
                    </Badge>
                  ) : (
                    <Badge tone={route.selected ? "info" : "neutral"}>{route.selected ? "Selected" : "Left out"}</Badge>
                  )}
                </Cell>
                <Cell numeric className="font-medium">
                  {score(route.score)}
                </Cell>
                {SIGNALS.map((signal) => (
                  <Cell key={signal} numeric className="text-muted">
                    {score(route.signals[signal])}
                  </Cell>
                ))}
              </Row>
            ))}
        </tbody>
      </Table>
    </Card>
  );
}

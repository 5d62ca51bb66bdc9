"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import type { Statistics } from "@/server/orchestrator/arena/statistics";
import { formatLabel, formatNumber } from "@/server/platform/figures";

const GROUPS: [keyof Statistics, string][] = [
  ["votes", "The traders' votes"],
  ["injected", "Signals from outside"],
  ["signals", "The risk veto"],
  ["verdicts", "The gate's verdicts"],
  ["audit", "The audit"],
  ["decisions", "Decisions"],
];

function Counts({ title, counts }: { title: string; counts: Record<string, number> }): ReactNode {
  const rows = Object.entries(counts).sort(([, a], [, b]) => b - a);
  return (
    <Section title={title}>
      {rows.length === 0 && <p className="border-t pt-1 text-muted">None</p>}
      {rows.map(([key, count]) => (
        <p key={key} className="flex justify-between border-t pt-1">
          {formatLabel(key.toLowerCase())} <span className="tabular-nums">{formatNumber(count)}</span>
        </p>
      ))}
    </Section>
  );
}

export function SwarmCard({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().arena.statistics.queryOptions({ desk }));
  return (
    <Card>
      <CardHeader
        title="From vote to fill"
        description="The trajectory has each bar's votes, aggregation, risk verdict and token usage."
      >
        <Button asChild>
          <a href={`/api/trajectories/${desk}`}>Export the trajectory</a>
        </Button>
      </CardHeader>
      <Loaded query={query}>
        {(statistics) => (
          <CardBody className="grid gap-x-8 gap-y-6 sm:grid-cols-2 lg:grid-cols-3">
            {GROUPS.map(([key, title]) => (
              <Counts key={key} title={title} counts={statistics[key]} />
            ))}
          </CardBody>
        )}
      </Loaded>
    </Card>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { Split } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { liveOn } from "@/components/live/live-on";
import { Steady } from "@/components/live/steady";
import { type Outputs, useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { formatDate, formatLabel, formatShare } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import { formatId } from "@/server/mesh/ids";
import { resultLabel } from "@/server/observability/graph/labels";

type Brief = Outputs["desks"]["latestDecisions"][number];

function Stances({ bull, bear, dissent }: Brief): ReactNode {
  if (bull === null || bear === null) return <span className="text-faint text-xs">No view</span>;
  return (
    <>
      <span aria-hidden className="relative h-1 rounded-full bg-line">
        <span className="absolute -inset-y-0.5 left-1/2 w-px bg-line-strong" />
        <span
          className="absolute inset-y-0 min-w-1 rounded-full bg-chart-1"
          style={{ left: `${98 * Math.min(bull, bear)}%`, width: `${98 * Math.abs(bull - bear)}%` }}
        />
      </span>
      <span className="flex items-center justify-between text-faint text-xs tabular-nums">
        <span>Bear {formatShare(bear)}</span>
        {dissent && <Split aria-label="Dissent" className="size-3 text-warning" />}
        <span>Bull {formatShare(bull)}</span>
      </span>
    </>
  );
}

function Tile({ desk, decision }: { desk: string; decision: Brief }): ReactNode {
  const { seq, symbol, result, side } = decision;
  const { label, tone } = resultLabel(result);
  return (
    <Link
      href={`/decisions/${formatId(desk, seq)}`}
      prefetch={false}
      className="grid h-full grid-cols-1 content-start gap-2 border-r border-b px-4 py-3 -outline-offset-2 transition-colors hover:bg-subtle/60"
    >
      <span className="flex h-5 items-center justify-between gap-2">
        <span className="font-medium">{symbol}</span>
        {tone === "neutral" ? (
          <span className="truncate text-faint text-xs">{label}</span>
        ) : (
          <Badge tone={tone} className="min-w-0 shrink">
            <span className="truncate">{result === null && side ? `${formatLabel(side)} open` : label}</span>
          </Badge>
        )}
      </span>
      <Stances {...decision} />
    </Link>
  );
}

export function LatestDecisions({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().desks.latestDecisions.queryOptions({ desk }, liveOn(desk)));
  return (
    <Card aria-label="Latest decisions" className="@container overflow-hidden">
      <Loaded query={query}>
        {(latest) => (
          <Steady data={latest}>
            {(decisions) => (
              <>
                <CardHeader
                  title={decisions[0] ? `Decided on ${formatDate(decisions[0].time)}` : "Latest decisions"}
                  description="Each bar runs from the bear's stance to the bull's. Further right is more bullish."
                >
                  <Link href={`/decisions?desk=${desk}`} className="link text-xs">
                    All decisions
                  </Link>
                </CardHeader>
                {decisions.length === 0 && (
                  <EmptyState title="No decisions yet" description="The first come after a close." />
                )}
                <ul className="-mr-px -mb-px grid grid-cols-2 @xl:grid-cols-3 @3xl:grid-cols-4">
                  {decisions.map((decision) => (
                    <li key={decision.seq}>
                      <Tile desk={desk} decision={decision} />
                    </li>
                  ))}
                </ul>
              </>
            )}
          </Steady>
        )}
      </Loaded>
    </Card>
  );
}

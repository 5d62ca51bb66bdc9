"use client";

import { useQuery } from "@tanstack/react-query";
import { Activity, CircleDot, Pause, Send } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { liveOn } from "@/components/live/live-on";
import { Steady } from "@/components/live/steady";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { TONES } from "@/components/ui/tone";
import type { Happening } from "@/server/api/desks/activity";

function Line({ type, tone, title, summary, symbol, time, decision }: Happening): ReactNode {
  const Icon = TONES[tone].icon ?? (type === "order.stored" ? Send : CircleDot);
  const detail = [symbol && !`${title} ${summary}`.includes(symbol) && symbol, summary].filter(Boolean).join(" · ");
  const body = (
    <>
      <span className={cn("mt-0.5 grid size-6 shrink-0 place-items-center rounded-full", TONES[tone].colors)}>
        <Icon className="size-3.5" />
      </span>
      <span className="min-w-0 flex-1">
        <span className="flex items-baseline justify-between gap-3">
          <span className="truncate font-medium">{title}</span>
          <Time value={time} show="date" className="shrink-0 text-faint text-xs" />
        </span>
        <span className="block truncate text-muted text-xs" title={detail}>
          {detail}
        </span>
      </span>
    </>
  );
  const row = "flex gap-3 px-4 py-2";
  if (!decision) return <div className={row}>{body}</div>;
  return (
    <Link
      href={`/decisions/${decision}`}
      prefetch={false}
      className={cn(row, "-outline-offset-2 transition-colors hover:bg-subtle/60")}
    >
      {body}
    </Link>
  );
}

export function ActivityCard({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().desks.activity.queryOptions({ desk }, liveOn(desk)));
  return (
    <Card aria-label="Activity" className="relative flex min-h-112 flex-col overflow-hidden">
      <CardHeader title="Activity" />
      <Loaded query={query}>
        {(latest) => (
          <Steady data={latest} className="flex flex-1 basis-0 flex-col overflow-y-auto">
            {(happenings, isBehind) => (
              <>
                {isBehind && (
                  <Badge icon={Pause} className="absolute top-3 right-4">
                    Held while you read
                  </Badge>
                )}
                {happenings.length === 0 && (
                  <EmptyState
                    icon={Activity}
                    title="Nothing of note lately"
                    description="Orders, approvals and halts appear here."
                  />
                )}
                <ol className="py-1.5">
                  {happenings.map((happening) => (
                    <li key={happening.seq}>
                      <Line {...happening} />
                    </li>
                  ))}
                </ol>
              </>
            )}
          </Steady>
        )}
      </Loaded>
    </Card>
  );
}

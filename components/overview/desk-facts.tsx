"use client";

import { formatDistanceStrict } from "date-fns";
import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Desk, MODES } from "@/components/desks/desk";
import { describeClock } from "@/components/desks/desk-state";
import { StatusBadge } from "@/components/desks/status-badge";
import { formatDate } from "@/components/ui/format";
import { useNow } from "@/components/ui/use-now";

function Age({ since }: { since: number }): ReactNode {
  const now = useNow();
  return now && <span className="tabular-nums">{formatDistanceStrict(since, Math.max(now, since))}</span>;
}

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-x-2 max-sm:flex-col sm:items-center">
      <dt className="text-faint">{label}</dt>
      <dd className="flex font-medium">{children}</dd>
    </div>
  );
}

export function DeskFacts({ desk }: { desk: Desk }): ReactNode {
  const { name, mode, date, pricesAt } = desk;
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 border-t bg-canvas/60 px-4 py-2.5 text-xs">
      <dl className="grid grid-cols-2 gap-x-6 gap-y-2 max-sm:w-full sm:flex sm:flex-wrap">
        <Fact label={name}>
          <StatusBadge desk={desk} />
        </Fact>
        <Fact label="Mode">{MODES[mode].label}</Fact>
        <Fact label="Clock">{describeClock(desk)}</Fact>
        <Fact label="Trading day">{date ? formatDate(date) : "None yet"}</Fact>
        {pricesAt && (
          <Fact label="Feed age">
            <Age since={pricesAt} />
          </Fact>
        )}
      </dl>
      <Link href={`/desks/${name}`} className="link flex items-center gap-1 font-medium">
        Open the desk <ArrowRight className="size-3.5" />
      </Link>
    </div>
  );
}

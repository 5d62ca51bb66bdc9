"use client";

import { type ReactNode, useState } from "react";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { formatCount, formatDateTime, formatNumber, formatPercent } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import type { Volume } from "@/server/observability/logs/tallies";

interface VolumeCardProps {
  title: string;
  noun: string;
  /** What counts as an error. */
  errorsAre: string;
  slices: Volume[];
}

export function VolumeCard({ title, noun, errorsAre, slices }: VolumeCardProps): ReactNode {
  const [pointed, point] = useState<Volume>();
  const all = slices.reduce((sum, slice) => sum + slice.all, 0);
  const errors = slices.reduce((sum, slice) => sum + slice.errors, 0);
  const top = Math.max(1, ...slices.map((slice) => slice.all));
  const summary =
    all === 0 ? `No ${noun}s in this period.` : `${formatPercent(errors / all)} errors, of ${formatCount(all, noun)}.`;
  const [first] = slices;
  return (
    <Card>
      <CardHeader title={title} description={summary}>
        <span className="size-2 rounded-xs bg-accent/70" />
        <span className="text-muted text-xs">Other</span>
        <span className="size-2 rounded-xs bg-negative" />
        <span className="text-muted text-xs">{errorsAre}</span>
      </CardHeader>
      <CardBody className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-1 text-muted text-xs">
        <div className="flex flex-col justify-between text-right">
          <span>{formatNumber(top)}</span>
          <span>0</span>
        </div>
        <div
          role="img"
          aria-label={`${title} over time. ${summary}`}
          className="flex h-32 gap-px border-b border-l"
          onPointerLeave={() => point(undefined)}
        >
          {slices.map((slice) => (
            <div
              key={slice.at}
              className="flex flex-1 flex-col justify-end hover:bg-subtle"
              onPointerEnter={() => point(slice)}
            >
              <div className="bg-negative" style={{ height: `${(100 * slice.errors) / top}%` }} />
              <div className="bg-accent/70" style={{ height: `${(100 * (slice.all - slice.errors)) / top}%` }} />
            </div>
          ))}
        </div>
        <p className="col-start-2 flex justify-between">
          {pointed ? (
            `${formatDateTime(pointed.at)}: ${formatCount(pointed.all, noun)}, ${formatCount(pointed.errors, "error")}`
          ) : (
            <>
              {first && <Time value={first.at} />} <span>Now</span>
            </>
          )}
        </p>
      </CardBody>
    </Card>
  );
}

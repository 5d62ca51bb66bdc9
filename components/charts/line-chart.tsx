"use client";

import { bisectCenter } from "d3";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useMemo, useState } from "react";
import { cn } from "@/components/ui/cn";
import { formatDate } from "@/components/ui/format";
import { type Milestone, Milestones } from "./milestones";
import { Plot, type Series, scalesFor } from "./plot";
import { useSize } from "./use-size";

interface LineChartProps {
  /** Names the chart for a screen reader. */
  label: string;
  /** As YYYY-MM-DD, in order. There is at least one. */
  days: string[];
  /** The first is the main one. */
  series: Series[];
  /** Both include the unit. */
  formatValue(value: number): string;
  formatTick(value: number): string;
  /** Follows a series' value in the legend. */
  remark?(series: Series, index: number): ReactNode;
  milestones?: Milestone[];
  className?: string;
}

const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -21,
  PageUp: 21,
  Home: -Infinity,
  End: Infinity,
};

/** Its legend reads out the day under the pointer or chosen with the arrow keys, and otherwise the last. */
export function LineChart({
  label,
  days,
  series,
  formatValue,
  formatTick,
  remark,
  milestones = [],
  className,
}: LineChartProps): ReactNode {
  const [frame, size] = useSize();
  const [chosen, choose] = useState<number>();
  const dates = useMemo(() => days.map((day) => new Date(day)), [days]);
  const { x, y } = useMemo(() => scalesFor(dates, series, size), [dates, series, size]);
  const last = days.length - 1;
  const index = Math.min(chosen ?? last, last);
  const day = formatDate(days[index] ?? 0);
  const readings = series.map((one) => ({ ...one, value: one.values[index] ?? 0 }));
  const at = x(dates[index] ?? 0);

  function follow({ clientX, currentTarget }: PointerEvent): void {
    const date = x.invert(clientX - currentTarget.getBoundingClientRect().left);
    choose(bisectCenter(dates.map(Number), Number(date)));
  }

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    choose(Math.max(0, Math.min(last, index + by)));
  }

  return (
    <figure className={cn("flex min-h-72 min-w-0 flex-col gap-3", className)}>
      <figcaption className="flex flex-wrap items-center gap-x-6 gap-y-1 tabular-nums">
        {readings.map((one) => (
          <span key={one.name} className="flex items-center gap-2 max-sm:w-full">
            <span
              className={cn("w-3.5 border-t-2", one.reference && "border-dashed")}
              style={{ borderColor: one.color }}
            />
            <span className="text-muted">{one.name}</span>
            <span className="font-medium">{formatValue(one.value)}</span>
            {remark?.(one, index)}
          </span>
        ))}
        <span className="text-faint text-xs sm:ml-auto">{day}</span>
      </figcaption>
      <div
        ref={frame}
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={index}
        aria-valuetext={[day, ...readings.map(({ name, value }) => `${name} ${formatValue(value)}`)].join(", ")}
        className="relative flex-1 cursor-crosshair touch-pan-y select-none rounded"
        onPointerDown={follow}
        onPointerMove={follow}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && choose(undefined)}
        onBlur={() => choose(undefined)}
        onKeyDown={step}
      >
        {size.width > 0 && (
          <svg aria-hidden="true" {...size} className="absolute inset-0 overflow-visible">
            <Plot x={x} y={y} dates={dates} series={series} formatTick={formatTick} />
            <Milestones x={x} y={y} milestones={milestones} />
            {chosen !== undefined && (
              <line x1={at} x2={at} y1={y.range()[0]} y2={y.range()[1]} className="stroke-faint" />
            )}
            {readings.map(({ name, color, value }) => (
              <circle key={name} cx={at} cy={y(value)} r={4} fill={color} strokeWidth={2} className="stroke-surface" />
            ))}
          </svg>
        )}
      </div>
    </figure>
  );
}

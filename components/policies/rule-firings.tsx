import { scaleBand, scaleLinear, sum } from "d3";
import { type ReactNode, useState } from "react";
import { YAxis } from "@/components/charts/y-axis";
import { Dialog } from "@/components/ui/dialog";
import { formatCount, formatDate, formatNumber } from "@/components/ui/format";
import type { Firings } from "@/server/orchestrator/policies/past";

const CHART = { width: 520, height: 200, left: 40, bottom: 24, top: 8 };
const SPARK = { width: 72, height: 18 };

function FiringChart({ counts, firings: { starts, daysEach } }: { counts: number[]; firings: Firings }): ReactNode {
  const most = Math.max(...counts);
  const [pointed, point] = useState(counts.indexOf(most));
  const floor = CHART.height - CHART.bottom;
  const x = scaleBand(starts, [CHART.left, CHART.width]).padding(0.2);
  const y = scaleLinear([0, most], [floor, CHART.top]).nice(4);
  return (
    <figure className="grid gap-2">
      <figcaption className="text-muted">
        <span className="font-semibold text-ink">{formatCount(counts[pointed] ?? 0, "time")}</span> in the{" "}
        {formatCount(daysEach, "day")} from {formatDate(starts[pointed] ?? 0)}
      </figcaption>
      <svg
        role="img"
        aria-label="Firings in each period"
        viewBox={`0 0 ${CHART.width} ${CHART.height}`}
        className="fill-faint text-[11px]"
      >
        <YAxis
          ticks={y.ticks(4).filter(Number.isInteger)}
          y={y}
          left={CHART.left}
          right={CHART.width}
          format={formatNumber}
        />
        {starts.map((start, index) => (
          <g key={start} transform={`translate(${x(start)} 0)`} onPointerEnter={() => point(index)}>
            <rect width={x.step()} height={floor} fill="transparent" />
            <rect
              y={y(counts[index] ?? 0)}
              width={x.bandwidth()}
              height={floor - y(counts[index] ?? 0)}
              rx={2}
              className={index === pointed ? "fill-chart-1" : "fill-chart-1/55"}
            />
            {index % 6 === 0 && <text y={CHART.height - 6}>{formatDate(start)}</text>}
          </g>
        ))}
      </svg>
    </figure>
  );
}

export function RuleFirings({ rule, firings }: { rule: string; firings: Firings }): ReactNode {
  const counts = Object.hasOwn(firings.byRule, rule) ? firings.byRule[rule] : undefined;
  if (!counts) return <span className="px-1.5 text-faint text-xs">Never fired</span>;
  const [most, step] = [Math.max(...counts), SPARK.width / counts.length];
  const trigger = (
    <button
      type="button"
      className="flex h-8 items-center gap-2 rounded-md px-1.5 text-xs tabular-nums hover:bg-subtle"
    >
      <svg aria-hidden="true" {...SPARK} className="fill-chart-1">
        {firings.starts.map((start, index) => {
          const height = Math.max(1, ((counts[index] ?? 0) / most) * SPARK.height);
          return (
            <rect
              key={start}
              x={index * step}
              y={SPARK.height - height}
              width={step - 1}
              height={height}
              opacity={counts[index] ? 1 : 0.25}
            />
          );
        })}
      </svg>
      <span className="min-w-16 text-right">Fired {formatNumber(sum(counts))}×</span>
    </button>
  );
  return (
    <Dialog
      title={`When ${rule} fired`}
      description="Counts orders that it matched, proposals that an agent dropped because of it, and the times that it stopped the desk. Rules of one name count together."
      trigger={trigger}
      className="max-w-xl"
    >
      <FiringChart counts={counts} firings={firings} />
    </Dialog>
  );
}

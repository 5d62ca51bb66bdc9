"use client";

import { max, scaleLinear } from "d3";
import { type ReactNode, useState } from "react";
import { useSize } from "@/components/charts/use-size";
import { YAxis } from "@/components/charts/y-axis";
import { formatCount, formatNumber, formatShare } from "@/components/ui/format";
import type { ReliabilityBin } from "@/server/governance/trust/record-figures";

const MARGIN = { top: 8, right: 16, bottom: 36, left: 52 };
/** The strip under the diagram that holds the counts. */
const COUNTS_HEIGHT = 44;

function readoutOf({ from, to, count, observed, low, high }: ReliabilityBin): string {
  return `Said ${formatShare(from)} to ${formatShare(to)}: ${formatShare(observed)} rose (${formatShare(low)} to ${formatShare(high)}), on ${formatCount(count, "forecast")}`;
}

export function ReliabilityChart({ bins }: { bins: ReliabilityBin[] }): ReactNode {
  const [frame, size] = useSize();
  const [chosen, choose] = useState<number>();
  const most = max(bins, ({ count }) => count) ?? 1;
  const shown = bins.find(({ from, count }) => (chosen === undefined ? count === most : from === chosen));
  const floor = size.height - MARGIN.bottom;
  const [first, last] = [Math.min(0.4, bins[0]?.from ?? 0), Math.max(0.6, bins.at(-1)?.to ?? 1)];
  const x = scaleLinear([first, last], [MARGIN.left, size.width - MARGIN.right]);
  const y = scaleLinear([0, 1], [floor - COUNTS_HEIGHT - 8, MARGIN.top]);
  const height = scaleLinear([0, most], [1, COUNTS_HEIGHT - 14]);

  return (
    <figure className="flex h-80 min-w-0 flex-col gap-2">
      <figcaption className="min-h-5 tabular-nums">{shown && readoutOf(shown)}</figcaption>
      <div ref={frame} className="relative flex-1">
        {size.width > 0 && (
          <svg {...size} aria-hidden="true" className="absolute inset-0 fill-faint text-[11px]">
            <YAxis ticks={[0, 0.25, 0.5, 0.75, 1]} y={y} left={x(first)} right={x(last)} format={formatShare} />
            {x.ticks(Math.max(2, size.width / 90)).map((tick) => (
              <text key={tick} x={x(tick)} y={floor + 15} textAnchor="middle">
                {formatShare(tick)}
              </text>
            ))}
            <text x={x((first + last) / 2)} y={size.height - 3} textAnchor="middle">
              Stated chance of a rise
            </text>
            <text transform={`translate(9 ${y(0.5)}) rotate(-90)`} textAnchor="middle">
              Share that rose
            </text>
            <text x={MARGIN.left - 8} y={floor - 2} textAnchor="end">
              Count
            </text>
            <line
              x1={x(first)}
              y1={y(first)}
              x2={x(last)}
              y2={y(last)}
              strokeDasharray="4 2.5"
              className="stroke-chart-neutral"
            />
            {bins.map((bin) => {
              const { from, to, count, stated, observed, low, high } = bin;
              const width = x(to) - x(from);
              return (
                <g key={from}>
                  <rect
                    x={x(from)}
                    width={width}
                    height={floor}
                    rx={3}
                    className={bin === shown ? "fill-accent/10" : "fill-transparent"}
                  />
                  <line
                    x1={x(stated)}
                    x2={x(stated)}
                    y1={y(low)}
                    y2={y(high)}
                    strokeWidth={2}
                    className="stroke-chart-1/50"
                  />
                  <circle
                    cx={x(stated)}
                    cy={y(observed)}
                    r={4}
                    strokeWidth={1.5}
                    className="fill-chart-1 stroke-surface"
                  />
                  <rect
                    x={x(from) + 1}
                    y={floor - height(count)}
                    width={width - 2}
                    height={height(count)}
                    className="fill-chart-neutral/60"
                  />
                  {width >= 30 && (
                    <text x={x(from) + width / 2} y={floor - height(count) - 3} textAnchor="middle">
                      {formatNumber(count)}
                    </text>
                  )}
                </g>
              );
            })}
          </svg>
        )}
        {bins.map((bin) => (
          <button
            key={bin.from}
            type="button"
            aria-label={readoutOf(bin)}
            className="absolute top-0 cursor-crosshair rounded"
            style={{ left: x(bin.from), width: x(bin.to) - x(bin.from), height: floor }}
            onPointerEnter={() => choose(bin.from)}
            onFocus={() => choose(bin.from)}
          />
        ))}
      </div>
    </figure>
  );
}

import type { ReactNode } from "react";

interface YAxisProps {
  ticks: number[];
  y(value: number): number;
  /** The ends of the grid lines, in pixels. */
  left: number;
  right: number;
  format(value: number): string;
}

/** A label and a grid line at each tick. */
export function YAxis({ ticks, y, left, right, format }: YAxisProps): ReactNode {
  return ticks.map((tick) => (
    <g key={tick} transform={`translate(0 ${Math.round(y(tick)) + 0.5})`}>
      <line x1={left} x2={right} className="stroke-line" />
      <text x={left - 8} dy="0.32em" textAnchor="end" className="fill-faint">
        {format(tick)}
      </text>
    </g>
  ));
}

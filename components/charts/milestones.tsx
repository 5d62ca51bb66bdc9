import type { ReactNode } from "react";
import type { Scales } from "./plot";

export interface Milestone {
  /** As YYYY-MM-DD. One outside the chart's range is drawn at its edge. */
  day: string;
  label: string;
}

const LINE_HEIGHT = 14;
/** Labels take turns on this many lines, so that neighbours do not overprint. */
const LINES = 4;

export function Milestones({ x, y, milestones }: Scales & { milestones: Milestone[] }): ReactNode {
  const place = x.copy().clamp(true);
  const [left = 0, right = 0] = x.range();
  const [bottom = 0, top = 0] = y.range();
  return milestones.map(({ day, label }, index) => {
    const at = place(new Date(day));
    const side = at > (left + right) / 2 ? -1 : 1;
    return (
      <g key={index} transform={`translate(${Math.round(at) + 0.5} 0)`}>
        <line y1={top} y2={bottom} strokeDasharray="2 2" className="stroke-muted" />
        <text
          x={side * 5}
          y={top + 10 + LINE_HEIGHT * (index % LINES)}
          textAnchor={side < 0 ? "end" : "start"}
          paintOrder="stroke"
          strokeWidth={4}
          className="fill-ink stroke-surface text-[11px]"
        >
          {label}
        </text>
      </g>
    );
  });
}

"use client";

import { area, extent, line, scaleLinear } from "d3";
import { type ReactNode, useState } from "react";
import { useSize } from "@/components/charts/use-size";
import { formatLabel, formatMoney } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import type { Outlook } from "@/server/governance/risk/outlook";

const MARGIN = { top: 5, right: 6, bottom: 14, left: 44 };
/** Places in a day's percentiles. */
const [P5, P25, MEDIAN, P75, P95] = [0, 1, 2, 3, 4];

const dollars = (amount = 0): string => formatMoney(amount, { digits: 0, signed: true });

function Fan({ fan, day, onDay }: { fan: number[][]; day: number; onDay(day: number): void }): ReactNode {
  const [frame, size] = useSize();
  const days = [[0, 0, 0, 0, 0], ...fan];
  const [low = 0, high = 0] = extent(days.flat());
  const x = scaleLinear([0, fan.length], [MARGIN.left, size.width - MARGIN.right]).clamp(true);
  const y = scaleLinear([low, high], [size.height - MARGIN.bottom, MARGIN.top]);
  const at =
    (place: number) =>
    (percentiles: number[]): number =>
      y(percentiles[place] ?? 0);
  const band = (from: number, to: number): string =>
    area<number[]>((_, index) => x(index), at(from), at(to))(days) ?? "";
  return (
    <div
      ref={frame}
      className="relative h-22 min-w-0"
      onPointerMove={({ clientX, currentTarget }) =>
        onDay(Math.max(1, Math.round(x.invert(clientX - currentTarget.getBoundingClientRect().left))))
      }
    >
      {size.width > 0 && (
        <svg
          {...size}
          role="img"
          aria-label="Fan chart of the order's result by day"
          className="absolute inset-0 fill-faint text-[11px]"
        >
          <path d={band(P5, P95)} className="fill-chart-1/15" />
          <path d={band(P25, P75)} className="fill-chart-1/30" />
          <path
            d={line<number[]>((_, index) => x(index), at(MEDIAN))(days) ?? ""}
            className="fill-none stroke-chart-1"
          />
          <path
            d={`M${x(0)} ${y(0)}H${x(fan.length)}M${x(day)} ${y(low)}V${y(high)}`}
            strokeDasharray="2 2"
            className="stroke-chart-neutral"
          />
          {[...new Set([low, high])].map((tick) => (
            <text key={tick} x={MARGIN.left - 4} y={y(tick)} dy="0.32em" textAnchor="end">
              {dollars(tick)}
            </text>
          ))}
          {[1, 5].map((tick) => (
            <text key={tick} x={x(tick)} y={size.height - 1} textAnchor={tick === 5 ? "end" : "middle"}>
              Day {tick}
            </text>
          ))}
        </svg>
      )}
    </div>
  );
}

export function OutlookSection({ outlook: { fan, actions, usesSignals } }: { outlook: Outlook }): ReactNode {
  const [day, setDay] = useState(fan.length);
  const percentiles = fan[day - 1] ?? [];
  return (
    <Section
      title={usesSignals ? "Simulated result" : "Simulated on volatility alone"}
      aside={`Day ${day}, 9 in 10: ${dollars(percentiles[P5])} to ${dollars(percentiles[P95])}`}
    >
      <div className="grid grid-cols-[1fr_auto] gap-3">
        <Fan fan={fan} day={day} onDay={setDay} />
        <table aria-label="The position's five-day result by order size" className="text-right text-xs tabular-nums">
          <thead className="text-faint">
            <tr>
              {["Size", "Expected", "Tail loss"].map((heading) => (
                <th key={heading} className="pl-2 font-medium first:pl-0 first:text-left">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {(["none", "half", "full"] as const).map((size) => (
              <tr key={size} className="border-t">
                <td className="text-left">{formatLabel(size)}</td>
                <td>{dollars(actions[size].expected)}</td>
                <td>{formatMoney(actions[size].tailLoss, { digits: 0 })}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

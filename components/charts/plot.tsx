import { area, extent, line, type ScaleLinear, type ScaleTime, scaleLinear, scaleUtc, utcFormat } from "d3";
import { memo, type ReactNode, useId } from "react";
import { downsample } from "./downsample";
import { YAxis } from "./y-axis";

export interface Series {
  name: string;
  /** A CSS colour, such as `var(--color-chart-1)`. */
  color: string;
  /** One for each day. */
  values: number[];
  /** Drawn thin and dashed, as something to compare with. */
  reference?: boolean;
}

export interface Scales {
  x: ScaleTime<number, number>;
  y: ScaleLinear<number, number>;
}

const MARGIN = { top: 8, right: 8, bottom: 24, left: 52 };

export function scalesFor(
  dates: Date[],
  series: Series[],
  { width, height }: { width: number; height: number },
): Scales {
  const [low = 0, high = 1] = extent(series.flatMap(({ values }) => values));
  // A flat line still needs an axis with some height.
  const pad = (high - low) * 0.05 || Math.abs(high) * 0.01 || 1;
  return {
    x: scaleUtc([dates[0] ?? 0, dates.at(-1) ?? 0], [MARGIN.left, width - MARGIN.right]),
    y: scaleLinear([low - pad, high + pad], [height - MARGIN.bottom, MARGIN.top]),
  };
}

function dateTick(date: Date): string {
  return utcFormat(date.getUTCDate() > 1 ? "%b %-d" : date.getUTCMonth() > 0 ? "%b" : "%Y")(date);
}

interface PlotProps extends Scales {
  dates: Date[];
  series: Series[];
  formatTick(value: number): string;
}

/** The axes and lines. It is memoised, so that moving the pointer redraws only the readout. */
export const Plot = memo(function Plot({ x, y, dates, series, formatTick }: PlotProps): ReactNode {
  const wash = useId();
  const [left = 0, right = 0] = x.range();
  const [bottom = 0] = y.range();
  const dateTicks = x
    .ticks(Math.max(4, (right - left) / 100))
    .filter((tick) => tick.getUTCHours() === 0 && x(tick) < right - 12);
  return (
    <g className="fill-faint text-[11px]">
      <YAxis ticks={y.ticks(Math.max(2, bottom / 56))} y={y} left={left} right={right} format={formatTick} />
      <line x1={left} x2={right} y1={bottom + 0.5} y2={bottom + 0.5} className="stroke-line-strong" />
      {dateTicks.map((tick) => (
        <g key={tick.getTime()} transform={`translate(${Math.round(x(tick)) + 0.5} ${bottom})`}>
          <line y2={4} className="stroke-line-strong" />
          <text y={18} textAnchor="middle">
            {dateTick(tick)}
          </text>
        </g>
      ))}
      {series.toReversed().map(({ name, color, values, reference }, index) => {
        const points = downsample(values, Math.ceil((right - left) / 3)).map((at): [number, number] => [
          x(dates[at] ?? 0),
          y(values[at] ?? 0),
        ]);
        const isMain = index === series.length - 1;
        return (
          <g key={name} data-series={name}>
            {isMain && (
              <>
                <linearGradient id={wash} x2="0" y2="1">
                  <stop stopColor={color} stopOpacity={0.16} />
                  <stop offset="1" stopColor={color} stopOpacity={0} />
                </linearGradient>
                <path
                  d={
                    area()
                      .y0(bottom)
                      .y1(([, top]) => top)(points) ?? ""
                  }
                  fill={`url(#${wash})`}
                />
              </>
            )}
            <path
              d={line()(points) ?? ""}
              fill="none"
              stroke={color}
              strokeWidth={reference ? 1.25 : 2}
              strokeDasharray={reference ? "4 2.5" : undefined}
              strokeLinejoin="round"
            />
          </g>
        );
      })}
    </g>
  );
});

import { extent, scaleLinear } from "d3";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { formatCount, formatPercent, formatShare } from "@/components/ui/format";
import type { Skill } from "@/server/governance/trust/record-figures";
import { REGIME_LABELS } from "@/server/trading/market/regime";
import { NOT_ENOUGH } from "./wording";

const COLUMNS = "grid grid-cols-[7.5rem_1fr] gap-x-4 sm:grid-cols-[12rem_1fr]";

const signed = (share: number, digits = 1): string => formatPercent(share, { digits, signed: true });

export function SkillChart({ rows }: { rows: Skill[] }): ReactNode {
  const [low = 0, high = 0] = extent([
    -0.01,
    0.01,
    ...rows.flatMap(({ skill }) => (skill ? [skill.low, skill.high] : [])),
  ]);
  const x = scaleLinear([low, high], ["6%", "94%"]);
  const ticks = x.ticks(3);
  return (
    <figure className="tabular-nums">
      {rows.map(({ regime, forecasts, accuracy, skill }) => (
        <div key={regime} className={cn(COLUMNS, "min-h-13")}>
          <div className="self-center py-1">
            <p className={cn(!regime && "font-medium")}>{regime ? REGIME_LABELS[regime] : "All regimes"}</p>
            <p className="text-faint text-xs">
              {formatCount(forecasts, "forecast")}
              {accuracy !== null && `, ${formatShare(accuracy)} right`}
            </p>
          </div>
          <div
            className="relative"
            title={skill ? `95% interval: ${signed(skill.low)} to ${signed(skill.high)}` : undefined}
          >
            <svg
              role="img"
              aria-label={
                skill ? `${signed(skill.value)}, from ${signed(skill.low)} to ${signed(skill.high)}` : NOT_ENOUGH
              }
              className="absolute size-full overflow-visible text-[11px]"
            >
              {ticks.map((tick) => (
                <line
                  key={tick}
                  x1={x(tick)}
                  x2={x(tick)}
                  y2="100%"
                  className={tick === 0 ? "stroke-chart-neutral" : "stroke-line"}
                />
              ))}
              {skill ? (
                <>
                  <line
                    x1={x(skill.low)}
                    x2={x(skill.high)}
                    y1="60%"
                    y2="60%"
                    strokeWidth={2}
                    className="stroke-chart-1/50"
                  />
                  <circle
                    cx={x(skill.value)}
                    cy="60%"
                    r={4}
                    strokeWidth={1.5}
                    className="fill-chart-1 stroke-surface"
                  />
                  <text x={x(skill.value)} y="60%" dy={-9} textAnchor="middle" className="fill-ink">
                    {signed(skill.value)}
                  </text>
                </>
              ) : (
                <text
                  x="50%"
                  y="50%"
                  dy="0.32em"
                  textAnchor="middle"
                  paintOrder="stroke"
                  strokeWidth={6}
                  className="fill-faint stroke-surface"
                >
                  {NOT_ENOUGH}
                </text>
              )}
            </svg>
          </div>
        </div>
      ))}
      <div className={COLUMNS}>
        <svg aria-hidden="true" className="col-start-2 h-9 w-full overflow-visible fill-faint text-[11px]">
          {ticks.map((tick) => (
            <text key={tick} x={x(tick)} y={15} textAnchor="middle">
              {signed(tick, 0)}
            </text>
          ))}
          <text x="50%" y={33} textAnchor="middle">
            Brier score saved
          </text>
        </svg>
      </div>
    </figure>
  );
}

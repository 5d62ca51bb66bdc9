import { linkHorizontal, max, scaleLinear, scalePoint } from "d3";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { formatCount, formatLabel } from "@/components/ui/format";
import type { AttributionView } from "@/server/api/learning/views";
import { REGIME_LABELS, REGIMES, type Regime } from "@/server/trading/market/regime";
import { effectWords, intervalWords } from "./wording";

const [WIDTH, HEIGHT] = [540, 290];
const SIGNAL = { x: 1, width: 100 };
const REGIME = { x: 250, width: 120 };
const OUTCOME = { x: 440, width: 99 };
const link = linkHorizontal();

function Node({ x, width, y, title, note }: typeof SIGNAL & { y: number; title: string; note?: string }): ReactNode {
  return (
    <g transform={`translate(${x} ${y})`} textAnchor="middle">
      <rect y={-20} width={width} height={40} rx={6} className="fill-raised stroke-line-strong" />
      <text x={width / 2} y={note ? -3 : 4} className="fill-ink font-medium text-xs">
        {title}
      </text>
      <text x={width / 2} y={12} className="fill-faint text-[11px]">
        {note}
      </text>
    </g>
  );
}

/** A line from a signal is as wide as its effect in that regime, and a line to the outcome as the regime's share of setups. */
export function SignalGraph({ view, regime: chosen }: { view: AttributionView; regime: Regime | null }): ReactNode {
  const { signals, regimes, setups } = view;
  const signalY = scalePoint(
    signals.map(({ signal }) => signal),
    [22, HEIGHT - 22],
  );
  const regimeY = scalePoint([...REGIMES], [42, HEIGHT - 42]);
  const edges = signals.flatMap(({ signal, byRegime }) =>
    REGIMES.map((regime) => ({ signal, regime, effect: byRegime[regime] })),
  );
  const width = scaleLinear([0, max(edges, ({ effect }) => Math.abs(effect.mean)) || 1], [1, 9]);
  const dimmed = (regime: Regime): string | false => chosen !== null && chosen !== regime && "opacity-15";

  return (
    <figure className="grid min-w-0 content-start gap-2">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls, and so must take the keyboard */}
      <div tabIndex={0} className="overflow-x-auto">
        <svg
          className="min-w-120"
          viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
          role="img"
          aria-label="Signals, linked through four regimes to the five-day return"
        >
          {edges.map(({ signal, regime, effect }) => (
            <path
              key={`${signal} ${regime}`}
              d={
                link({
                  source: [SIGNAL.x + SIGNAL.width, signalY(signal) ?? 0],
                  target: [REGIME.x, regimeY(regime) ?? 0],
                }) ?? ""
              }
              strokeWidth={effect.predicts ? width(Math.abs(effect.mean)) : 1}
              strokeDasharray={effect.predicts ? undefined : "3 3"}
              className={cn(
                "fill-none hover:stroke-ink",
                !effect.predicts
                  ? "stroke-chart-neutral/70"
                  : effect.mean > 0
                    ? "stroke-chart-1/55"
                    : "stroke-chart-3/65",
                dimmed(regime),
              )}
            >
              <title>{`${formatLabel(signal)}, ${REGIME_LABELS[regime].toLowerCase()}: ${effectWords(effect.mean)} (${intervalWords(effect)})`}</title>
            </path>
          ))}
          {regimes.map(({ regime, setups: own }) => (
            <g key={regime} className={cn(dimmed(regime))}>
              <path
                d={
                  link({ source: [REGIME.x + REGIME.width, regimeY(regime) ?? 0], target: [OUTCOME.x, HEIGHT / 2] }) ??
                  ""
                }
                strokeWidth={1 + (16 * own) / setups}
                className="fill-none stroke-chart-neutral/35"
              />
              <Node
                {...REGIME}
                y={regimeY(regime) ?? 0}
                title={REGIME_LABELS[regime]}
                note={formatCount(own, "setup")}
              />
            </g>
          ))}
          {signals.map(({ signal }) => (
            <Node key={signal} {...SIGNAL} y={signalY(signal) ?? 0} title={formatLabel(signal)} />
          ))}
          <Node {...OUTCOME} y={HEIGHT / 2} title="5-day return" />
        </svg>
      </div>
      <figcaption className="flex flex-wrap gap-x-4 text-muted text-xs">
        {[
          ["border-chart-1", "Goes with a rise"],
          ["border-chart-3", "Goes with a fall"],
          ["border-chart-neutral border-dashed", "Interval covers zero"],
        ].map(([style, meaning]) => (
          <span key={meaning} className="flex items-center gap-1.5">
            <span className={cn("w-4 border-t-2", style)} />
            {meaning}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

"use client";

import type { ReactNode } from "react";
import { YAxis } from "@/components/charts/y-axis";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { formatLabel, formatNumber, formatShare } from "@/components/ui/format";
import { bearStance, bullStance, DISSENT_SPREAD, disagreement } from "@/server/agents/council/scorers/stances";
import { Controls, Dial, Outcome, Stage, useTrial } from "./bench";

const DAYS = {
  Contested: { fundamental: 0.5, technical: 0.8, sentiment: -0.3, macro: -0.2, earnings: -0.7 },
  Quiet: { fundamental: 0.05, technical: 0.05, sentiment: 0, macro: -0.05, earnings: 0 },
  "Clearly good": { fundamental: 0.4, technical: 0.5, sentiment: 0.2, macro: 0.1, earnings: 0.3 },
};

const points = (share: number): string => `${Math.round(share * 100)} points`;

const [WIDTH, HEIGHT] = [400, 200];
const yOf = (stance: number): number => HEIGHT * (1 - stance);

/** Each side's stance as it takes in one signal after another. */
function Paths({ signals }: { signals: Record<string, number> }): ReactNode {
  const heard = Object.entries(signals);
  const stops = ["start", ...Object.keys(signals)].map((name, count) => {
    const some = Object.fromEntries(heard.slice(0, count));
    return { name, x: (WIDTH * count) / heard.length, bull: bullStance(some), bear: bearStance(some) };
  });
  const line = (side: "bull" | "bear"): string[] => stops.map((stop) => `${stop.x} ${yOf(stop[side])}`);
  const [bull, bear] = [bullStance(signals), bearStance(signals)];
  const sides = [
    { side: "bull", stance: bull, colour: "var(--color-positive)", nudge: -4 },
    { side: "bear", stance: bear, colour: "var(--color-negative)", nudge: 12 },
  ] as const;
  return (
    <svg
      role="img"
      aria-label="Both stances after each signal in turn"
      viewBox="-44 -18 530 244"
      className="w-full text-[11px] [&_*]:transition-all"
    >
      <YAxis ticks={[0, 0.25, 0.5, 0.75, 1]} y={yOf} left={0} right={WIDTH} format={formatShare} />
      <path d={`M0 ${yOf(0.5) + 0.5}H${WIDTH}`} className="stroke-line-strong" />
      <path
        d={`M${[...line("bull"), ...line("bear").reverse()].join("L")}Z`}
        className={cn("opacity-20", disagreement(bull, bear, null).dissent ? "fill-chart-3" : "fill-chart-neutral")}
      />
      {stops.slice(1).map(({ name, x }) => (
        <text key={name} x={x} y={HEIGHT + 18} textAnchor="middle" className="fill-faint">
          + {name}
        </text>
      ))}
      {sides.map(({ side, stance, colour, nudge }) => (
        <g key={side} fill={colour}>
          <path d={`M${line(side).join("L")}`} fill="none" stroke={colour} strokeWidth={2} strokeLinejoin="round" />
          {stops.map((stop) => (
            <circle key={stop.name} cx={stop.x} cy={yOf(stop[side])} r={stop.x === WIDTH ? 5 : 2.5}>
              <title>{`${formatLabel(side)} ${formatShare(stop[side])}`}</title>
            </circle>
          ))}
          <text x={WIDTH + 12} y={yOf(stance) + nudge} className="font-semibold text-[13px]">
            {formatLabel(side)} {formatShare(stance)}
          </text>
        </g>
      ))}
    </svg>
  );
}

export function StancesExperiment(): ReactNode {
  const [signals, change] = useTrial<Record<string, number>>(DAYS.Contested);
  const [bull, bear] = [bullStance(signals), bearStance(signals)];
  const { spread, dissent } = disagreement(bull, bear, null);
  return (
    <div className="grid @2xl:grid-cols-[17rem_1fr] @2xl:[&>:last-child]:border-t-0 @2xl:[&>:last-child]:border-l">
      <Controls className="content-between">
        {Object.entries(signals).map(([analyst, value]) => (
          <Dial
            key={analyst}
            label={formatLabel(analyst)}
            min={-1}
            value={value}
            text={formatNumber(value, { digits: 2, signed: true })}
            onChange={(moved) => change({ [analyst]: moved })}
          />
        ))}
        <div className="flex flex-wrap gap-1">
          {Object.entries(DAYS).map(([name, day]) => (
            <Button key={name} size="sm" onClick={() => change(day)}>
              {name}
            </Button>
          ))}
        </div>
      </Controls>
      <Stage>
        <Outcome
          tone={dissent ? "warning" : "positive"}
          title={`${dissent ? "Dissent" : "No dissent"}: ${points(spread)} apart.`}
        >
          Above {points(DISSENT_SPREAD)}, a trade goes to a person. An average would say{" "}
          {formatShare((bull + bear) / 2)} and nothing more.
        </Outcome>
        <Paths signals={signals} />
      </Stage>
    </div>
  );
}

"use client";

import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { formatLabel, formatNumber } from "@/components/ui/format";
import type { Tone } from "@/components/ui/tone";
import { type Ballot, CHOICES, type Tally, tally, type Weighting } from "@/server/consensus/tally";
import { Choice, Controls, Dial, Outcome, Stage } from "./bench";

const BALLOTS: Ballot[] = [
  { voter: "Bull", choice: "endorse", authority: 0.8, confidence: 0.55, trust: 0.4 },
  { voter: "Anchor", choice: "endorse", authority: 0.6, confidence: 0.52, trust: 0.5 },
  { voter: "Bear", choice: "challenge", authority: 0.8, confidence: 0.9, trust: 0.85 },
];

const FACTORS = ["authority", "confidence", "trust"] as const;
const RESULTS: Record<Tally["result"], Tone> = {
  endorsed: "positive",
  outvoted: "negative",
  tie: "warning",
  "no-quorum": "warning",
};
const PANS = [
  { choice: "endorse", side: -1, colour: "positive" },
  { choice: "challenge", side: 1, colour: "negative" },
] as const;

const ARM = 110;
const MAX_TILT_DEGREES = 14;
const MOVING = "transition-all duration-300";

const figure = (value: number): string => formatNumber(value, { digits: 2 });

/** A balance, on which each ballot is a block as tall as its weight. */
function Scales({ title, counted, unit }: { title: string; counted: Tally; unit: number }): ReactNode {
  const { result, margin, ballots } = counted;
  const tilt = -margin * MAX_TILT_DEGREES;
  const totals = { endorse: counted.endorsed, challenge: counted.challenged };
  return (
    <section aria-label={title} className="rounded-lg border bg-surface p-3">
      <h3 className="flex items-center justify-between font-semibold">
        {title}
        <Badge tone={RESULTS[result]}>{formatLabel(result)}</Badge>
      </h3>
      <svg aria-hidden="true" viewBox="-170 -118 340 170" className="mx-auto max-h-48 w-full text-[11px]">
        <path d="M0 0L-16 50H16Z" className="fill-line-strong" />
        <g className={MOVING} style={{ transform: `rotate(${tilt}deg)` }}>
          <rect x={-ARM - 46} y={-3} width={2 * ARM + 92} height={6} rx={3} className="fill-muted" />
          {PANS.flatMap(({ choice, side, colour }) => {
            let top = -4;
            return ballots
              .filter((ballot) => ballot.choice === choice)
              .map(({ voter, weight }) => {
                const height = Math.max(2, weight * unit);
                top -= height + 1;
                return (
                  <g key={voter}>
                    <rect
                      x={side * ARM - 42}
                      y={top}
                      width={84}
                      height={height}
                      rx={3}
                      fill={`var(--color-${colour}-soft)`}
                      stroke={`var(--color-${colour})`}
                    />
                    {height >= 11 && (
                      <text x={side * ARM} y={top + height / 2 + 4} textAnchor="middle" className="fill-ink">
                        {voter} {formatNumber(Number(weight.toFixed(2)))}
                      </text>
                    )}
                  </g>
                );
              });
          })}
        </g>
        <circle r={5} className="fill-(--hue)" />
      </svg>
      <p className="flex justify-between px-6 text-muted tabular-nums">
        <span>{figure(totals.endorse)} for</span>
        <span>{figure(totals.challenge)} against</span>
      </p>
    </section>
  );
}

export function VoteExperiment(): ReactNode {
  const [ballots, setBallots] = useState(BALLOTS);
  const change = (voter: string, changed: Partial<Ballot>): void =>
    setBallots(ballots.map((ballot) => (ballot.voter === voter ? { ...ballot, ...changed } : ballot)));
  const count = (weighting: Weighting): Tally =>
    tally(ballots, { weighting, quorum: 2, required: [], tieBand: 0.1 }, "portfolio");
  const [weighted, heads] = [count("weighted"), count("head-count")];
  const agree = weighted.result === heads.result;
  const [byWeight, byHeads] = [weighted, heads].map(({ result }) => formatLabel(result).toLowerCase());
  return (
    <>
      <Controls className="@xl:grid-cols-3 gap-x-8">
        {ballots.map((ballot) => (
          <div key={ballot.voter} className="grid gap-2">
            <Choice
              label={ballot.voter}
              options={CHOICES}
              value={ballot.choice}
              onChange={(choice) => change(ballot.voter, { choice })}
            />
            {FACTORS.map((factor) => (
              <Dial
                key={factor}
                owner={ballot.voter}
                label={formatLabel(factor)}
                min={0.1}
                value={ballot[factor]}
                text={figure(ballot[factor])}
                onChange={(value) => change(ballot.voter, { [factor]: value })}
              />
            ))}
          </div>
        ))}
      </Controls>
      <Stage>
        <Outcome tone={agree ? "info" : "warning"} title={agree ? "The two agree." : "The two disagree."}>
          By weight: {byWeight}. By heads: {byHeads}. Here two must take a side, and a margin within 10% is a tie.
        </Outcome>
        <div className="grid @xl:grid-cols-2 gap-4">
          <Scales
            title="By weight"
            counted={weighted}
            unit={Math.min(130, 85 / Math.max(weighted.endorsed, weighted.challenged))}
          />
          <Scales title="By head count" counted={heads} unit={28} />
        </div>
      </Stage>
    </>
  );
}

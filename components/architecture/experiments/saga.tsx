"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Checkbox, optionsOf, Select } from "@/components/ui/field";
import { formatLabel, formatNumber } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import type { Tone } from "@/components/ui/tone";
import { COMPENSATIONS, SAGA_STEPS } from "@/server/orchestrator/explorer/names";
import type { Move, Remembered, SagaTrial } from "@/server/orchestrator/explorer/sandbox/saga";
import type { SagaEnd } from "@/server/transactions/saga/events";
import { Controls, Outcome, REPEATABLE, Stage, turn, useTrial } from "./bench";

const TRIAL: SagaTrial = {
  failing: "settle",
  compensations: { approve: "inverse", size: "confirmed", send: "forward", settle: "partial", verify: "escalate" },
  partlyDone: false,
  riskConfirms: true,
  personAccepts: false,
};

const WAYS = {
  inverse: "Inverse event",
  confirmed: "Confirmed",
  forward: "Go forward",
  partial: "Partial only",
  escalate: "Escalation",
};
const ANSWERS = {
  partlyDone: "Part of the order filled",
  riskConfirms: "Risk confirms a reversal",
  personAccepts: "A person accepts the result",
};

const ENDS: Record<SagaEnd, [Tone, string, string]> = {
  completed: ["positive", "Completed.", "The saga reached its end, so its lessons stand."],
  partial: ["info", "Kept in part.", "What had happened stands, and so do its lessons. The rest was given up."],
  compensated: ["warning", "Rolled back.", "The steps were undone in reverse, and memory is as it was before."],
  incident: ["negative", "An incident.", "The reversal was refused, so nothing more is undone and people are told."],
};

const STATES: Record<Move["state"], [Tone, string]> = {
  waiting: ["neutral", "Waiting"],
  completed: ["positive", "Done"],
  partial: ["info", "Part kept"],
  failed: ["negative", "Failed"],
  recovering: ["info", "Looked up"],
  confirming: ["info", "Asks risk"],
  escalated: ["info", "Asks a person"],
  compensated: ["warning", "Undone"],
  learned: ["accent", "Learned"],
  retracted: ["accent", "Retracted"],
};

const MEMORY = [
  { key: "caution", title: "Caution" },
  { key: "size", title: "Size" },
] as const;

function Timeline({ moves, before }: { moves: Move[]; before: Remembered }): ReactNode {
  const CELL = "border-line-strong border-l border-dashed whitespace-nowrap px-1 py-0.5";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls on a phone, and the keyboard must be able to scroll it.
    <section aria-label="The saga's events" className="overflow-x-auto" tabIndex={0}>
      <table className="w-full min-w-[44rem] table-fixed text-center">
        <thead className="text-muted text-xs">
          <tr>
            {[...SAGA_STEPS.map(formatLabel), ...MEMORY.map(({ title }) => `Memory: ${title.toLowerCase()}`)].map(
              (title) => (
                <th key={title} className="pb-1.5 font-medium">
                  {title}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {moves.map((move, index) => {
            const [tone, words] = STATES[move.state];
            return (
              <tr
                key={`${move.step} ${move.state} ${move.caution} ${move.size}`}
                className="in-turn"
                style={turn(index * 2)}
              >
                {SAGA_STEPS.map((step) => (
                  <td key={step} className={CELL}>
                    {move.step === step && <Badge tone={tone}>{words}</Badge>}
                  </td>
                ))}
                {MEMORY.map(({ key }) => {
                  const hasChanged = move[key] !== (moves[index - 1] ?? before)[key];
                  return (
                    <td
                      key={key}
                      className={cn(
                        CELL,
                        "text-xs",
                        move[key] === before[key] ? "bg-surface" : "bg-accent-soft",
                        hasChanged ? "font-semibold text-accent" : "text-muted",
                      )}
                    >
                      {hasChanged && `${words} `}
                      {formatNumber(move[key], { digits: 2 })}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

export function SagaExperiment(): ReactNode {
  const [trial, change] = useTrial(TRIAL);
  const query = useQuery(useTRPC().explorer.saga.queryOptions(trial, REPEATABLE));
  return (
    <>
      <Controls className="@2xl:grid-cols-5 @md:grid-cols-2 gap-x-2">
        {SAGA_STEPS.map((step, index) => {
          const fails = trial.failing === step;
          return (
            <div
              key={step}
              className={cn(
                "grid gap-2 rounded-lg border p-2 transition-colors",
                fails && "border-negative bg-negative-soft",
              )}
            >
              <p className="flex items-center justify-between pl-1 font-semibold whitespace-nowrap">
                {index + 1}. {formatLabel(step)}
                <Button
                  size="sm"
                  variant={fails ? "danger" : "secondary"}
                  aria-label={`Fail ${step}`}
                  aria-pressed={fails}
                  onClick={() => change({ failing: fails ? null : step })}
                >
                  Fail
                </Button>
              </p>
              <Select
                className="text-xs [&_select]:pr-6 [&_select]:pl-2"
                aria-label={`Compensation of ${step}`}
                value={trial.compensations[step]}
                onChange={({ target }) => change({ compensations: { ...trial.compensations, [step]: target.value } })}
              >
                {optionsOf(COMPENSATIONS, (way) => WAYS[way])}
              </Select>
            </div>
          );
        })}
        <div className="col-span-full flex flex-wrap gap-x-6 gap-y-2">
          {Object.entries(ANSWERS).map(([answer, label]) => (
            <Checkbox
              key={answer}
              label={label}
              checked={trial[answer as keyof typeof ANSWERS]}
              onChange={({ target }) => change({ [answer]: target.checked })}
            />
          ))}
        </div>
      </Controls>
      <Stage>
        <Loaded query={query}>
          {({ end, ...timeline }) => (
            <>
              <Outcome tone={ENDS[end][0]} title={ENDS[end][1]}>
                {ENDS[end][2]}
              </Outcome>
              <Timeline {...timeline} />
            </>
          )}
        </Loaded>
      </Stage>
    </>
  );
}

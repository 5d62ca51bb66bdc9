"use client";

import { useQuery } from "@tanstack/react-query";
import { Flag, RotateCcw, X, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Checkbox } from "@/components/ui/field";
import { formatLabel, formatShare } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import { TONES, type Tone } from "@/components/ui/tone";
import type { Check, Verdict } from "@/server/governance/check";
import { levelName, POWERS, SHADOW } from "@/server/governance/trust/level-names";
import { MAX_ORDER_SHARE, MAX_VIOLATIONS } from "@/server/orchestrator/explorer/names";
import type { Gated, GateTrial } from "@/server/orchestrator/explorer/sandbox/gate";
import { Caption, Choice, Controls, Dial, Outcome, REPEATABLE, Stage, turn, useTrial } from "./bench";

const LEVELS = [SHADOW, 0, 1, 2, 3];
const GATES = 7;
const TITLES: Partial<Record<Verdict, string>> = {
  allow: "Allowed.",
  escalate: "It needs a person.",
  revise: "Sent back.",
};

function toneOf(verdict: Verdict): Tone {
  return verdict === "allow" ? "positive" : verdict === "escalate" ? "warning" : "negative";
}

function Lamp({ verdict, className }: { verdict: Verdict; className: string }): ReactNode {
  const { colors, icon: Icon } = TONES[toneOf(verdict)];
  return (
    Icon && (
      <Icon role="img" aria-label={formatLabel(verdict)} className={cn("shrink-0 rounded-full", colors, className)} />
    )
  );
}

function Gates({ checks }: { checks: Check[] }): ReactNode {
  return (
    <ol aria-label="The seven gates" className="grid @xl:grid-cols-7 grid-cols-4 gap-y-3">
      {checks.map(({ id, verdict }, index) => (
        <li key={id} className="relative grid content-start justify-items-center gap-1 text-center text-xs">
          <span
            className={cn(
              "absolute inset-x-0 top-[19px] border-t-2 transition-colors",
              checks.slice(0, index).every((check) => check.verdict === "allow")
                ? "border-positive"
                : "border-line-strong border-dashed",
            )}
          />
          <span key={verdict} className="in-turn relative" style={turn(index)}>
            <Lamp verdict={verdict} className="size-10 border border-current p-2" />
          </span>
          <span className="font-medium">{formatLabel(id)}</span>
        </li>
      ))}
    </ol>
  );
}

function Findings({ title, checks }: { title: string; checks: Check[] }): ReactNode {
  return (
    <div>
      <Caption>{title}</Caption>
      <ul className="flex flex-wrap gap-1">
        {checks.map(({ id, verdict, limit }) => (
          <li
            key={`${id} ${limit}`}
            className={cn(
              "flex items-center gap-1 rounded border px-1.5 py-0.5 text-xs",
              verdict === "allow"
                ? "bg-surface text-muted"
                : [TONES[toneOf(verdict)].colors, "border-current font-medium"],
            )}
          >
            <Lamp verdict={verdict} className="size-3" />
            {id}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Standing({ level, violations, flagged }: Gated): ReactNode {
  return (
    <section aria-label="The agent" className="rounded-lg border bg-surface p-3">
      <div aria-hidden="true" className="flex h-20 items-end gap-1 text-center text-[11px]">
        {LEVELS.map((step, index) => (
          <span
            key={step}
            style={{ height: `${28 + index * 18}%` }}
            className={cn(
              "grow content-end rounded-t pb-0.5",
              step === level ? "bg-accent-solid font-semibold text-on-solid" : "bg-subtle text-muted",
            )}
          >
            {levelName(step)}
          </span>
        ))}
      </div>
      <p className="mt-2 text-muted text-xs">
        At {levelName(level)} it may {POWERS[level]}.
      </p>
      <p className="mt-2 flex items-center gap-1 text-xs">
        {Array.from({ length: MAX_VIOLATIONS }, (_, index) => index + 1).map((strike) => (
          <X
            key={strike}
            className={cn(
              "size-5 rounded border p-0.5",
              strike <= violations
                ? "border-negative bg-negative-soft text-negative"
                : "border-line-strong border-dashed text-transparent",
            )}
          />
        ))}
        <span className="mr-auto ml-1">
          {violations} of {MAX_VIOLATIONS}
        </span>
        {flagged && (
          <Badge tone="negative" icon={Flag}>
            Flagged
          </Badge>
        )}
      </p>
    </section>
  );
}

function Review(result: Gated): ReactNode {
  const { verdict, builtIn, rules } = result;
  const reasons = [...builtIn, ...rules].flatMap((check) => (check.verdict === verdict ? (check.message ?? []) : []));
  return (
    <>
      <Outcome tone={toneOf(verdict)} title={TITLES[verdict] ?? "Denied."}>
        {reasons[0] ?? `All ${builtIn.length + rules.length} checks passed, so the agent may send this order alone.`}
      </Outcome>
      <Gates checks={builtIn.slice(0, GATES)} />
      <div className="grid @2xl:grid-cols-[1fr_15rem] items-start gap-4">
        <div className="grid gap-3">
          <Findings title="What no policy can loosen" checks={builtIn.slice(GATES)} />
          <Findings title="The shipped policy's rules" checks={rules} />
        </div>
        <Standing {...result} />
      </div>
    </>
  );
}

export function GateExperiment(): ReactNode {
  const [trial, change] = useTrial<GateTrial>({ level: 2, share: 0.04, confidence: 0.8, halted: false, violations: 0 });
  const query = useQuery(useTRPC().explorer.gate.queryOptions(trial, REPEATABLE));
  const isOut = trial.violations === MAX_VIOLATIONS;
  return (
    <>
      <Controls className="@xl:grid-cols-3">
        <Choice
          label="The agent starts at"
          options={LEVELS}
          value={trial.level}
          nameOf={levelName}
          onChange={(level) => change({ level })}
        />
        <Dial
          label="Order size"
          min={0.01}
          max={MAX_ORDER_SHARE}
          value={trial.share}
          text={`${formatShare(trial.share)} of NAV`}
          onChange={(share) => change({ share })}
        />
        <Dial
          label="Confidence"
          value={trial.confidence}
          text={formatShare(trial.confidence)}
          onChange={(confidence) => change({ confidence })}
        />
        <div className="col-span-full flex flex-wrap items-center gap-x-3 gap-y-2">
          <Button onClick={() => change({ violations: isOut ? 0 : trial.violations + 1 })}>
            {isOut ? <RotateCcw /> : <Zap />}
            {isOut ? "Start over" : "Commit a violation"}
          </Button>
          <span className="mr-auto text-faint text-xs">It first orders more than the account holds.</span>
          <Checkbox
            label="The desk is halted"
            checked={trial.halted}
            onChange={({ target }) => change({ halted: target.checked })}
          />
        </div>
      </Controls>
      <Stage>
        <Loaded query={query}>{(result) => <Review {...result} />}</Loaded>
      </Stage>
    </>
  );
}

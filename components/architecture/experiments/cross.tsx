"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowRight, Ban, Send, StickyNote } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { formatLabel, formatNumber } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import { MAX_VERSIONS, SAMPLE_DOMAINS } from "@/server/orchestrator/explorer/names";
import type { Crossed, CrossTrial } from "@/server/orchestrator/explorer/sandbox/cross";
import { SPACES } from "@/server/workspace/space";
import { Caption, Choice, Controls, Dial, Outcome, REPEATABLE, Stage, useTrial } from "./bench";

const signed = (score: number): string => formatNumber(score, { digits: 2, signed: true });

function Contract({
  space,
  lets,
  domains,
  sent,
}: {
  space: string;
  lets: string;
  domains: readonly string[];
  sent: string;
}): ReactNode {
  return (
    <div className="self-stretch rounded-lg border border-line-strong bg-surface p-3">
      <p className="font-semibold text-base">{formatLabel(space)}</p>
      <p className="mb-2 text-faint text-xs">
        {domains.includes(sent) ? `${lets} ${sent}` : `${lets} ${domains.length > 0 ? "only these" : "nothing"}`}
      </p>
      <p className="flex flex-wrap gap-1">
        {domains.map((domain) => (
          <Badge key={domain} tone={domain === sent ? "positive" : "neutral"}>
            {domain}
          </Badge>
        ))}
      </p>
    </div>
  );
}

function Border({ from, to, domain, egress, ingress, barrier }: Crossed): ReactNode {
  const passed = "border-positive";
  const blocked = "border-line-strong border-dashed";
  return (
    <div className="grid @xl:grid-cols-[1fr_10rem_1fr] items-center gap-y-2">
      <Contract space={from} lets="Lets out" domains={egress} sent={domain} />
      <div className="flex items-center">
        <span
          className={cn("border-t-2 transition-all duration-500", passed, barrier === "egress" ? "grow-0" : "grow")}
        />
        <span
          className={cn(
            "grid size-9 place-items-center rounded-full border-2",
            barrier
              ? "border-negative bg-negative-soft text-negative"
              : "border-positive bg-positive-soft text-positive",
          )}
        >
          {barrier ? <Ban className="size-4" /> : <ArrowRight className="size-4" />}
        </span>
        <span
          className={cn(
            "border-t-2 transition-all duration-500",
            barrier ? blocked : passed,
            barrier === "ingress" ? "grow-0" : "grow",
          )}
        />
      </div>
      <Contract space={to} lets="Lets in" domains={ingress} sent={domain} />
    </div>
  );
}

function Boards({ boards, versions }: Crossed): ReactNode {
  const [chosen, choose] = useState<number | null>(null);
  const shown = versions.find(({ version }) => version === chosen) ?? versions.at(-1);
  return (
    <div className="grid @xl:grid-cols-2 gap-x-6 gap-y-4">
      <div>
        <Caption>The six blackboards</Caption>
        <ul className="grid grid-cols-3 gap-1.5 text-xs">
          {SPACES.map((space) => (
            <li
              key={space}
              className={cn(
                "rounded-md border p-2 transition-colors",
                boards.includes(space) ? "border-(--hue) bg-(--hue)/10" : "border-line-strong border-dashed",
              )}
            >
              <span className="font-medium">{formatLabel(space)}</span>
              <span className="flex items-center gap-1 text-muted">
                {boards.includes(space) && <StickyNote className="size-3" />}
                {boards.includes(space) ? `Holds v${versions.length}` : "Empty"}
              </span>
            </li>
          ))}
        </ul>
      </div>
      <section aria-label="Versions">
        <Caption>The note's versions</Caption>
        <div className="mb-1.5 flex flex-wrap gap-1">
          {versions.map(({ version }) => (
            <Button
              key={version}
              size="sm"
              variant={version === shown?.version ? "primary" : "secondary"}
              aria-pressed={version === shown?.version}
              onClick={() => choose(version)}
            >
              v{version}
            </Button>
          ))}
        </div>
        {shown && (
          <div className="rounded-md border bg-surface px-3 py-2">
            <p className="flex items-center justify-between font-semibold text-lg tabular-nums">
              Score {signed(shown.score)}
              <Badge>{shown.version === versions.length ? "On the board" : "Kept in the log"}</Badge>
            </p>
            <p className="text-muted text-xs">
              Event {shown.seq}, <span className="font-mono">{shown.hash.slice(0, 8)}</span>.{" "}
              {shown.supersedes === null ? "It is the first." : `It supersedes event ${shown.supersedes}.`}
            </p>
          </div>
        )}
      </section>
    </div>
  );
}

function Crossing(result: Crossed): ReactNode {
  const { from, to, domain, barrier } = result;
  const allowed = from === to ? "Within one space there is no border." : `Both contracts name the domain ${domain}.`;
  return (
    <>
      <Outcome tone={barrier ? "negative" : "positive"} title={barrier ? "Refused." : "Delivered."}>
        {barrier === null && allowed}
        {barrier === "egress" && `The domain ${domain} may not leave ${from}, and the refusal is recorded as an event.`}
        {barrier === "ingress" && `The domain ${domain} may not enter ${to}, and the refusal is recorded as an event.`}
      </Outcome>
      {from !== to && <Border {...result} />}
      <Boards key={result.versions.length} {...result} />
    </>
  );
}

export function CrossExperiment(): ReactNode {
  const [trial, change] = useTrial<CrossTrial>({
    from: "portfolio",
    to: "risk",
    domain: "intent",
    scores: [0.2, 0.45],
  });
  const [score, setScore] = useState(0.7);
  const query = useQuery(useTRPC().explorer.cross.queryOptions(trial, REPEATABLE));
  const isFull = trial.scores.length === MAX_VERSIONS;
  return (
    <>
      <Controls className="@2xl:grid-cols-[1fr_1fr_1fr_1fr_auto] grid-cols-2 gap-x-4">
        <Choice label="From" options={SPACES} value={trial.from} onChange={(from) => change({ from })} />
        <Choice label="To" options={SPACES} value={trial.to} onChange={(to) => change({ to })} />
        <Choice
          label="Domain"
          options={SAMPLE_DOMAINS}
          value={trial.domain}
          onChange={(domain) => change({ domain })}
        />
        <Dial label="Next score" min={-1} value={score} text={signed(score)} onChange={setScore} />
        <Button onClick={() => change({ scores: isFull ? [score] : [...trial.scores, score] })}>
          <Send />
          {isFull ? "Start over" : "Post again"}
        </Button>
      </Controls>
      <Stage>
        <Loaded query={query}>{(result) => <Crossing {...result} />}</Loaded>
      </Stage>
    </>
  );
}

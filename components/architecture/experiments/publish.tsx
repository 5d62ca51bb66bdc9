"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { cn } from "@/components/ui/cn";
import { Checkbox } from "@/components/ui/field";
import { Loaded } from "@/components/ui/states";
import { CLASSIFICATIONS } from "@/server/mesh/classification";
import { FILTER_STAGES } from "@/server/mesh/mesh";
import { SAMPLE_EVENTS } from "@/server/orchestrator/explorer/names";
import type { Filtered, PublishTrial } from "@/server/orchestrator/explorer/sandbox/publish";
import { Choice, Controls, Outcome, REPEATABLE, Stage, turn, useTrial } from "./bench";

const EVENTS: Record<PublishTrial["event"], string> = {
  bar: "A closing price",
  news: "A news story",
  earnings: "An earnings release",
  analysis: "An analyst's score",
  vote: "A vote",
  intent: "An intent to trade",
  step: "A saga's step",
};

const STAGES = [...FILTER_STAGES, "matched"] as const;
const TITLES = {
  domain: "Domain",
  tags: "Tags",
  kind: "Kind",
  clearance: "Clearance",
  custom: "Own filter",
  matched: "Delivered",
};

/** A band that narrows from the share of agents that enter a stage to the share that leave it. */
function Band({ entering, leaving }: { entering: number; leaving: number }): ReactNode {
  const [from, to] = [entering * 50, leaving * 50];
  const outline = `M0 ${50 - from}C50 ${50 - from} 50 ${50 - to} 100 ${50 - to}V${50 + to}C50 ${50 + to} 50 ${50 + from} 0 ${50 + from}Z`;
  return (
    <svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none" className="my-2 h-20 w-full">
      <path d={outline} className="fill-(--hue) opacity-70 transition-all duration-300" />
    </svg>
  );
}

function Funnel({ event, agents }: Filtered): ReactNode {
  const reaching = (stage: number): number => agents.filter(({ reached }) => STAGES.indexOf(reached) >= stage).length;
  const delivered = reaching(FILTER_STAGES.length);
  const reads = {
    domain: event.domain,
    tags: event.tags.join(", ") || "none",
    kind: event.kind,
    clearance: event.classification,
    custom: "the agent's code",
    matched: event.type,
  };
  return (
    <>
      <Outcome
        tone={delivered > 0 ? "positive" : "warning"}
        title={`Delivered to ${delivered} of ${agents.length} agents.`}
      >
        One lookup by domain ruled out {agents.length - reaching(1)} of them, before any of their code ran.
      </Outcome>
      <ol className="grid @2xl:grid-cols-[2.2fr_1fr_1fr_1fr_1fr_1.2fr] grid-cols-2 gap-y-4">
        {STAGES.map((stage, index) => {
          const here = agents.filter(({ reached }) => reached === stage);
          const isEnd = stage === "matched";
          return (
            <li key={stage} aria-label={TITLES[stage]} className="min-w-0 border-line-strong border-l border-dashed">
              <h3 className="px-2 font-semibold">{TITLES[stage]}</h3>
              <p className="truncate px-2 text-faint text-xs">{reads[stage]}</p>
              <Band
                entering={reaching(index) / agents.length}
                leaving={(isEnd ? delivered : reaching(index + 1)) / agents.length}
              />
              <p className="px-2 text-muted text-xs tabular-nums">
                {isEnd ? "Reaches" : "Stops"} {here.length}
              </p>
              <ul className="mt-1.5 flex flex-wrap gap-1 px-2">
                {here.map(({ id, clearance }) => (
                  <li
                    key={id}
                    title={`Cleared for ${clearance}`}
                    style={turn(index * 2)}
                    className={cn(
                      "in-turn rounded border px-1.5 py-0.5 text-xs",
                      isEnd ? "border-positive bg-positive-soft font-medium text-positive" : "bg-surface text-muted",
                    )}
                  >
                    {id}
                  </li>
                ))}
              </ul>
            </li>
          );
        })}
      </ol>
    </>
  );
}

export function PublishExperiment(): ReactNode {
  const [trial, change] = useTrial<PublishTrial>({ event: "news", classification: "public", hypothetical: false });
  const query = useQuery(useTRPC().explorer.publish.queryOptions(trial, REPEATABLE));
  return (
    <>
      <Controls className="@xl:grid-cols-3">
        <Choice
          label="Event"
          options={SAMPLE_EVENTS}
          value={trial.event}
          nameOf={(event) => EVENTS[event]}
          onChange={(event) => change({ event })}
        />
        <Choice
          label="Classified at least"
          options={CLASSIFICATIONS}
          value={trial.classification}
          onChange={(classification) => change({ classification })}
        />
        <Checkbox
          label="Hypothetical"
          hint="Only for those who ask for such events"
          checked={trial.hypothetical}
          onChange={({ target }) => change({ hypothetical: target.checked })}
        />
      </Controls>
      <Stage>
        <Loaded query={query}>{(result) => <Funnel {...result} />}</Loaded>
      </Stage>
    </>
  );
}

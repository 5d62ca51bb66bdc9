"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { parametersOf } from "@/components/agents/wording";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { DataTable } from "@/components/ui/data-table";
import { formatCount, formatDate, formatLabel, formatNumber, formatPercent } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Tone } from "@/components/ui/tone";
import type { ExperimentView } from "@/server/api/learning/views";

const STATES: Record<ExperimentView["state"], [string, Tone]> = {
  running: ["Running", "info"],
  won: ["Waits for approval", "warning"],
  adopted: ["Adopted", "positive"],
  rejected: ["Not approved", "neutral"],
  abandoned: ["Abandoned", "neutral"],
  "rolled-back": ["Rolled back", "neutral"],
};

export function ExperimentItem({
  desk,
  experiment,
  isOpen,
}: {
  desk: string;
  experiment: ExperimentView;
  isOpen: boolean;
}): ReactNode {
  const { seq, time, plan, state, days, forecasts, standings, abandoned, winner, bar } = experiment;
  const { experiments } = useTRPC();
  const abandon = useMutation(experiments.abandon.mutationOptions());
  const rollBack = useMutation(experiments.rollBack.mutationOptions());
  const mayAbandon = useCan("desk.manage") && isOpen && state === "running";
  const mayRollBack = useCan("demote") && isOpen && state === "adopted";
  const error = abandon.error ?? rollBack.error;
  const [label, tone] = STATES[state];
  const variants = plan.variants.map((variant) => ({
    id: variant.id,
    parameters: parametersOf(variant),
    evidence: 1,
    advantage: 0,
    ...standings.find(({ id }) => id === variant.id),
  }));

  function standingOf(id: string): ReactNode {
    if (id === winner) return "Winner";
    if (abandoned.includes(id)) return "Abandoned";
    return (
      mayAbandon && (
        <Button
          size="sm"
          aria-label={`Abandon ${id}`}
          disabled={abandon.isPending}
          onClick={() => abandon.mutate({ desk, experiment: seq, variant: id })}
        >
          Abandon
        </Button>
      )
    );
  }

  return (
    <article aria-label={`Experiment on ${plan.scorer}`} className="border-b last:border-b-0">
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 pt-3 pb-1">
        <h3 className="font-medium">
          {formatLabel(plan.scorer)}, against {plan.control.id}
        </h3>
        <Badge tone={tone}>{label}</Badge>
        <p className="flex-1 basis-72 text-muted text-xs">
          From {formatDate(time)}: {formatCount(days, "trading day")} and {formatCount(forecasts, "forecast")}. Brier
          score, with an alpha of {formatPercent(plan.alpha)} shared by {formatCount(plan.variants.length, "variant")}.
        </p>
        {state === "won" && (
          <Link href="/approvals" className="link">
            Open the queue
          </Link>
        )}
        {mayRollBack && (
          <Button size="sm" pending={rollBack.isPending} onClick={() => rollBack.mutate({ desk, experiment: seq })}>
            Roll back
          </Button>
        )}
      </header>
      {error && (
        <Notice tone="negative" className="mx-4 my-2">
          {error.message}
        </Notice>
      )}
      <DataTable
        rows={variants}
        keyOf={({ id }) => id}
        columns={[
          {
            label: "Variant",
            cell: ({ id, parameters }) => (
              <>
                <span className="font-medium">{id}</span>{" "}
                <span className="whitespace-normal text-muted text-xs max-sm:block">{parameters}</span>
              </>
            ),
          },
          {
            label: "Brier advantage",
            numeric: true,
            cell: ({ advantage }) => formatNumber(advantage, { digits: 4, signed: true }),
          },
          {
            label: "Toward winning",
            layout: "w-1/4 min-w-32",
            cell: ({ id, evidence }) => (
              <ProgressBar label={`Evidence for ${id}`} share={Math.log(Math.max(1, evidence)) / Math.log(bar)} />
            ),
          },
          {
            label: "Evidence",
            numeric: true,
            cell: ({ evidence }) => (
              <>
                {formatNumber(evidence, { digits: 1 })}{" "}
                <span className="text-muted">of {formatNumber(bar, { digits: 0 })}</span>
              </>
            ),
          },
          { label: "Standing", numeric: true, layout: "w-28", cell: ({ id }) => standingOf(id) },
        ]}
      />
    </article>
  );
}

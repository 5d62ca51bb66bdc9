"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { Steady } from "@/components/live/steady";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatDate } from "@/components/ui/format";
import { CursorPager } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import { SIGNAL_KINDS } from "@/server/agents/arena/terms";
import type { ArenaRun } from "@/server/orchestrator/arena/runs";
import { ARENA_ADDRESS } from "./address";
import { TriageCard } from "./triage-card";
import { PollBadge, VotesCard } from "./votes-card";

function RunButton({ run, isShown, onClick }: { run: ArenaRun; isShown: boolean; onClick: () => void }): ReactNode {
  const [own] = run.votes;
  return (
    <button
      type="button"
      aria-current={isShown}
      onClick={onClick}
      className={cn(
        "flex w-full items-center justify-between gap-2 px-4 py-2 text-left hover:bg-subtle/50",
        isShown && "bg-subtle",
      )}
    >
      <span className="min-w-0">
        <span className="font-medium">{run.symbol}</span>{" "}
        <span className="whitespace-nowrap text-faint text-xs">{formatDate(run.time)}</span>
        <span className="block truncate text-muted text-xs">{SIGNAL_KINDS[run.kind]}</span>
      </span>
      {own && <PollBadge poll={own} />}
    </button>
  );
}

export function Runs({ desk }: { desk: string }): ReactNode {
  const [{ run: asked, before }, setAddress] = useQueryStates(ARENA_ADDRESS);
  const query = useQuery(
    useTRPC().arena.runs.queryOptions({ desk, before }, { placeholderData: keepPreviousData, meta: { live: true } }),
  );
  return (
    <Loaded query={query}>
      {({ runs, older }) => {
        const shown = runs.find(({ id }) => id === asked) ?? runs[0];
        if (!shown)
          return (
            <Card>
              <EmptyState
                title="No runs yet"
                description="A sharp move, earnings, strong news or a trigger starts one."
              />
            </Card>
          );
        return (
          <div className="grid items-start gap-4 lg:grid-cols-[18rem_minmax(0,1fr)]">
            <Card>
              <CardHeader title="Runs" />
              <div className="max-h-64 overflow-y-auto lg:max-h-none">
                <Steady data={runs} answers={[before, query.isPlaceholderData]} className="divide-y">
                  {(listed) =>
                    listed.map((run) => (
                      <RunButton
                        key={run.id}
                        run={run}
                        isShown={run.id === shown.id}
                        onClick={() => setAddress({ run: run.id })}
                      />
                    ))
                  }
                </Steady>
              </div>
              <CursorPager before={before} next={older} onTurn={(to) => setAddress({ before: to, run: null })} />
            </Card>
            <div className="grid min-w-0 gap-4">
              <TriageCard run={shown} />
              <VotesCard run={shown} />
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

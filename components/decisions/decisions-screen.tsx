"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX, Waypoints } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { DeskPicker, useDesk } from "@/components/desks/desk-picker";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { liveOn } from "@/components/live/live-on";
import { Steady } from "@/components/live/steady";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { CursorPager } from "@/components/ui/pager";
import { Segments } from "@/components/ui/segments";
import { EmptyState, Loaded } from "@/components/ui/states";
import { DecisionsTable } from "./decisions-table";
import { FilterBar } from "./filter-bar";
import { FILTERS, type Filters, type ListView, listInput, viewOf } from "./filters";

const VIEWS: Record<ListView, string> = { proposed: "Proposed a trade", "no-signal": "No signal", all: "All" };

const NOTHING_YET: Record<ListView, string> = {
  proposed: "No trade has been proposed yet",
  "no-signal": "No decision has ended without a signal",
  all: "No decisions yet",
};

function DecisionList({ desk }: { desk: string }): ReactNode {
  const [filters, setFilters] = useQueryStates(FILTERS);

  const list = useQuery(
    useTRPC().decisions.list.queryOptions(listInput(desk, filters), {
      placeholderData: keepPreviousData,
      ...liveOn(desk),
    }),
  );
  const change = (changes: Partial<Filters>): void => void setFilters({ ...changes, before: null });
  const turnTo = (before: number | null): void => void setFilters({ before }, { history: "push", scroll: true });
  const { view: _, ...narrowing } = filters;
  const view = viewOf(filters);

  const empty = Object.values(narrowing).some(Boolean) ? (
    <EmptyState
      icon={SearchX}
      title="No decision matches"
      description={view !== "all" && `This looks only under “${VIEWS[view]}”.`}
    >
      {view !== "all" && <Button onClick={() => change({ view: "all" })}>Look in all</Button>}
      <Button onClick={() => setFilters(null)}>Clear filters</Button>
    </EmptyState>
  ) : (
    <EmptyState
      icon={Waypoints}
      title={NOTHING_YET[view]}
      description="The desk decides on each instrument after every close."
    />
  );
  return (
    <>
      <div>
        <Segments
          label="Show"
          options={VIEWS}
          value={view}
          onChange={(chosen) => change({ view: chosen, result: null })}
        />
      </div>
      <Card>
        <FilterBar desk={desk} filters={filters} onChange={change} />
        <div aria-busy={list.isPlaceholderData}>
          <Loaded query={list}>
            {({ rows }) =>
              rows.length === 0 ? (
                empty
              ) : (
                <Steady data={rows} answers={[desk, filters, list.isPlaceholderData]}>
                  {(shown) => <DecisionsTable rows={shown} />}
                </Steady>
              )
            }
          </Loaded>
        </div>
        <CursorPager before={filters.before} next={list.data?.next} onTurn={turnTo} />
      </Card>
    </>
  );
}

export function DecisionsScreen(): ReactNode {
  const { name } = useDesk();
  const [, setFilters] = useQueryStates(FILTERS);
  return (
    <>
      <PageHeader title="Decisions" description="Why each trade happened, or did not.">
        <SimulatedBadge />
        <DeskPicker onChange={() => setFilters({ before: null, agent: null })} />
      </PageHeader>
      {name ? <DecisionList desk={name} /> : <EmptyState title="There is no desk yet" />}
    </>
  );
}

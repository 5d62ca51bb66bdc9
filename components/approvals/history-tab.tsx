"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useDesk } from "@/components/desks/desk-picker";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { optionsOf, Select } from "@/components/ui/field";
import { formatLabel } from "@/components/ui/format";
import { ShowOlder } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Listed } from "@/server/api/approvals/lists";
import { RequestCard } from "./request-card";
import { RequestRow, ROWS } from "./request-row";
import { type Selection, Split, useSelection, useSteady } from "./split";
import { nameOf, STATE_TONES } from "./wording";

const ENDS = ["approved", "rejected", "answered", "expired", "voided"] as const;
const FILTERS = { desk: parseAsString, state: parseAsStringLiteral(ENDS), request: parseAsString };

function Ended({
  requests,
  selection,
  children,
}: {
  requests: Listed[];
  selection: Selection;
  children: ReactNode;
}): ReactNode {
  const [rows, steady] = useSteady(requests);
  return (
    <div className={ROWS}>
      <ul className="divide-y" {...steady}>
        {rows.map((request) => (
          <RequestRow
            key={request.id}
            request={request}
            current={request.id === selection.id}
            onPick={() => selection.pick(request.id)}
            status={<Badge tone={STATE_TONES[request.state]}>{formatLabel(request.state)}</Badge>}
          >
            {request.answers.map((answer) => `${nameOf(answer)}, `)}
            <Time value={request.closedAt ?? 0} />
          </RequestRow>
        ))}
      </ul>
      {children}
    </div>
  );
}

export function HistoryTab(): ReactNode {
  const { desks } = useDesk();
  const [{ desk, state }, setFilters] = useQueryStates(FILTERS);
  const query = useInfiniteQuery(
    useTRPC().approvals.history.infiniteQueryOptions(
      { desk, state },
      { getNextPageParam: ({ next }) => next, meta: { live: true } },
    ),
  );
  const requests = query.data?.pages.flatMap((page) => page.requests) ?? [];
  const selection = useSelection(
    requests.map(({ id }) => id),
    `${desk} ${state}`,
  );
  const empty =
    desk || state ? (
      <EmptyState icon={SearchX} title="No request matches">
        <Button onClick={() => setFilters(null)}>Clear the filters</Button>
      </EmptyState>
    ) : (
      <EmptyState title="No request has ended yet" />
    );

  const list = (
    <Card aria-label="Ended" className="overflow-hidden">
      <div className="grid gap-2 border-b p-2 max-lg:grid-cols-2">
        <Select
          aria-label="Desk"
          value={desk ?? ""}
          onChange={({ target }) => setFilters({ desk: target.value || null, request: null })}
        >
          <option value="">All but backtests</option>
          {optionsOf(desks.map(({ name }) => name))}
        </Select>
        <Select
          aria-label="Ending"
          value={state ?? ""}
          onChange={({ target }) => setFilters({ state: FILTERS.state.parse(target.value), request: null })}
        >
          <option value="">Any ending</option>
          {optionsOf(ENDS, formatLabel)}
        </Select>
      </div>
      <Loaded query={query}>
        {() =>
          requests.length === 0 ? (
            empty
          ) : (
            <Ended requests={requests} selection={selection}>
              <ShowOlder query={query} />
            </Ended>
          )
        }
      </Loaded>
    </Card>
  );
  return (
    <Split selection={selection} list={list}>
      {selection.id && <RequestCard key={selection.id} id={selection.id} />}
    </Split>
  );
}

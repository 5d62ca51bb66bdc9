"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { sum } from "simple-statistics";
import { DecisionLink } from "@/components/decisions/decision-link";
import { whoOf } from "@/components/decisions/event-words";
import { useDesk } from "@/components/desks/desk-picker";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { formatCount, formatDate, formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { parseId } from "@/server/mesh/ids";
import type { Touched, Trace } from "@/server/observability/replay/trace";
import { QuarantineDialog } from "./quarantine-dialog";

/** How far one press searches: 300 later decisions. */
const PAGES_AT_A_TIME = 5;

function Group({ group: { title, total, listed }, isLater }: { group: Touched; isLater?: boolean }): ReactNode {
  return (
    <Section title={`${title} (${formatNumber(total)})`}>
      <ul className="grid gap-1 text-xs">
        {listed.map((event) => (
          <li key={event.id} className="flex justify-between gap-3">
            <DecisionLink id={event.id} className="min-w-0 truncate" title={event.summary}>
              {isLater ? event.subject : whoOf(event)}: {event.title}
            </DecisionLink>
            <span className="shrink-0 text-faint tabular-nums">{formatDate(event.time)}</span>
          </li>
        ))}
        {total > listed.length && (
          <li className="text-faint">{formatNumber(total - listed.length)} more are not listed.</li>
        )}
      </ul>
    </Section>
  );
}

function Body({ id, trace }: { id: string; trace: Trace }): ReactNode {
  const { descendants, isWhole, withheld, groups, quarantine } = trace;
  const desk = useDesk().desks.find(({ name }) => name === parseId(id)?.desk);
  const mayQuarantine = useCan("quarantine") && desk?.status !== "finished";
  return (
    <>
      <p>
        It led to {isWhole ? "" : "at least "}
        <b>{formatCount(descendants, "event")}</b>.{!isWhole && " The trace stops there, and the rest is hidden."}
        {withheld > 0 && ` Of those, ${formatNumber(withheld)} are above your clearance.`}
      </p>
      {quarantine.isImposed ? (
        <Notice tone="warning">This event is quarantined.</Notice>
      ) : (
        mayQuarantine && <QuarantineDialog id={id} {...quarantine} />
      )}
      {groups.map((group) => (
        <Group key={group.title} group={group} />
      ))}
    </>
  );
}

function joined(groups: Touched[]): Touched[] {
  return [...new Set(groups.map(({ title }) => title))].map((title) => {
    const parts = groups.filter((group) => group.title === title);
    return { title, total: sum(parts.map(({ total }) => total)), listed: parts.flatMap(({ listed }) => listed) };
  });
}

function Later({ pages }: { pages: Trace["later"][] }): ReactNode {
  const searched = sum(pages.map((page) => page.searched));
  if (searched === 0) return null;
  return (
    <>
      {joined(pages.flatMap(({ groups }) => groups)).map((group) => (
        <Group key={group.title} group={group} isLater />
      ))}
      <p className="text-faint text-xs">
        Lessons and recall were followed through {pages.at(-1)?.next ? "the next" : "all"}{" "}
        {formatCount(searched, "later decision")} that proposed a trade. A recall names only its three closest setups,
        and decisions that proposed nothing are not searched.
      </p>
    </>
  );
}

export function TraceForward({ id }: { id: string }): ReactNode {
  const trace = useInfiniteQuery(
    useTRPC().decisions.trace.infiniteQueryOptions({ id }, { getNextPageParam: ({ later }) => later.next }),
  );
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = trace;
  const [wanted, setWanted] = useState(PAGES_AT_A_TIME);
  const loaded = data?.pages.length ?? 0;
  const isSearching = hasNextPage && !isError && loaded < wanted;
  useEffect(() => {
    if (isSearching && !isFetching && loaded > 0) void fetchNextPage();
  }, [isSearching, isFetching, loaded, fetchNextPage]);

  function searchFurther(): void {
    setWanted(loaded + PAGES_AT_A_TIME);
    void fetchNextPage();
  }

  return (
    <Loaded query={trace}>
      {({ pages }) => (
        <>
          {pages[0] && <Body id={id} trace={pages[0]} />}
          <Later pages={pages.map(({ later }) => later)} />
          {hasNextPage && (
            <Button size="sm" className="justify-self-start" pending={isSearching} onClick={searchFurther}>
              Search further
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}

"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { formatCount, formatLabel, formatList } from "@/components/ui/format";
import { ShowOlder } from "@/components/ui/pager";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Transition, ViolationPage } from "@/server/api/agents/profile";
import type { RosterEntry } from "@/server/api/agents/roster";
import { transitionWords } from "./wording";

function Entry({ time, title, children }: { time: number; title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li className="px-4 py-2.5">
      <p className="flex flex-wrap items-center gap-2">
        {title}
        <Time value={time} show="date" className="ml-auto text-faint text-xs" />
      </p>
      <p className="mt-1 break-words text-muted">{children}</p>
    </li>
  );
}

export function TransitionsCard({ transitions }: { transitions: Transition[] }): ReactNode {
  return (
    <Card aria-label="Changes of level">
      <CardHeader title="Changes of level" description="Newest first. Each is in the audit log." />
      {transitions.length === 0 && (
        <CardBody className="text-muted">It is still at the level it started with.</CardBody>
      )}
      <ul className="divide-y">
        {transitions.map((change) => {
          const { seq, time, reason, by, note, selfApproved } = change;
          const { label, tone } = transitionWords(change);
          const title = (
            <>
              <Badge tone={tone}>{label}</Badge>
              {by.length > 0 && <span className="text-muted text-xs">by {formatList(by)}</span>}
              {selfApproved && <Badge>Self-approved</Badge>}
            </>
          );
          return (
            <Entry key={seq} time={time} title={title}>
              {reason}. {note && <q>{note}</q>}
            </Entry>
          );
        })}
      </ul>
    </Card>
  );
}

function Violations({ violations }: Pick<ViolationPage, "violations">): ReactNode {
  if (violations.length === 0) return <CardBody className="text-muted">There are none to show.</CardBody>;
  return (
    <ul className="divide-y">
      {violations.map(({ seq, time, kind, detail }) => (
        <Entry
          key={seq}
          time={time}
          title={
            <>
              <Badge tone="negative">{formatLabel(kind)}</Badge>
              {detail?.decision && (
                <DecisionLink id={detail.decision}>
                  {detail.subject ? `Decision on ${detail.subject}` : "Decision"}
                </DecisionLink>
              )}
            </>
          }
        >
          {detail?.reason ?? "The details are above your clearance."}
        </Entry>
      ))}
    </ul>
  );
}

export function ViolationsCard({ desk, agent }: { desk: string; agent: RosterEntry }): ReactNode {
  const query = useInfiniteQuery(
    useTRPC().agents.violations.infiniteQueryOptions(
      { desk, agent: agent.id },
      { getNextPageParam: ({ next }) => next, ...liveOn(desk) },
    ),
  );
  const { count, violations, withinDays } = agent.strikes;
  const rule = `${formatCount(violations, "violation")} within ${formatCount(withinDays, "trading day")} cost a level`;
  return (
    <Card aria-label="Violations">
      <CardHeader title="Violations" description={`${rule}. Counting toward that now: ${count}.`} />
      <Loaded query={query}>
        {({ pages }) => <Violations violations={pages.flatMap((page) => page.violations)} />}
      </Loaded>
      <ShowOlder query={query} />
    </Card>
  );
}

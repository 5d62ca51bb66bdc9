"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { whoOf } from "@/components/decisions/event-words";
import { useDesk } from "@/components/desks/desk-picker";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { formatCount, formatDate, formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { parseId } from "@/server/mesh/ids";
import type { Touched, Trace } from "@/server/observability/replay/trace";
import { QuarantineDialog } from "./quarantine-dialog";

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
  const { descendants, isWhole, withheld, groups, later, quarantine } = trace;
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
      {later.groups.map((group) => (
        <Group key={group.title} group={group} isLater />
      ))}
      {later.searched > 0 && (
        <p className="text-faint text-xs">
          Lessons and recall were followed through {later.isWhole ? "all" : "the next"}{" "}
          {formatCount(later.searched, "later decision")} that proposed a trade. A recall names only its three closest
          setups, and decisions that proposed nothing are not searched.
        </p>
      )}
    </>
  );
}

export function TraceForward({ id }: { id: string }): ReactNode {
  const trace = useQuery(useTRPC().decisions.trace.queryOptions({ id }));
  return <Loaded query={trace}>{(loaded) => <Body id={id} trace={loaded} />}</Loaded>;
}

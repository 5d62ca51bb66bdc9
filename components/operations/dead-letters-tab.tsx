"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { MailCheck } from "lucide-react";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { useDesk } from "@/components/desks/desk-picker";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { formatId } from "@/server/mesh/ids";
import type { DeadLetter } from "@/server/orchestrator/operations/troubles";
import { PagedList, useCursor } from "./paged-list";

function Contents({ events, attempts }: NonNullable<DeadLetter["contents"]>): ReactNode {
  return (
    <>
      <p className="flex flex-wrap gap-x-2 text-muted">
        Not delivered:
        {events.map(({ id, title }) => (
          <DecisionLink key={id} id={id}>
            {title}
          </DecisionLink>
        ))}
      </p>
      <ol className="grid gap-1 rounded-md bg-subtle px-3 py-2">
        {attempts.map(({ at, error }, index) => (
          <li key={index} className="flex flex-wrap gap-x-3">
            <span className="text-muted">
              Attempt {index + 1}, <Time value={at} show="time" />
            </span>
            <span className="min-w-0 break-words font-mono text-xs leading-5">{error}</span>
          </li>
        ))}
      </ol>
    </>
  );
}

function Letter({ desk, seq, agent, resentAt, contents }: DeadLetter & { desk: string }): ReactNode {
  const resend = useMutation(useTRPC().operations.resend.mutationOptions());
  const chosen = useDesk().desk;
  const maySend = useCan("operate") && chosen?.kind === "paper" && !chosen.archived && contents && resentAt === null;
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Badge tone={resentAt === null ? "negative" : "positive"}>{resentAt === null ? "Failed" : "Sent again"}</Badge>
        <span className="font-medium">To {agent}</span>
        <DecisionLink id={formatId(desk, seq)} />
        {maySend && (
          <Button size="sm" className="ml-auto" pending={resend.isPending} onClick={() => resend.mutate({ desk, seq })}>
            Send again
          </Button>
        )}
      </div>
      {resend.error && <Notice tone="negative">{resend.error.message}</Notice>}
      {contents ? <Contents {...contents} /> : <p className="text-muted">Its details need more clearance.</p>}
    </>
  );
}

export function DeadLettersTab({ desk }: { desk: string }): ReactNode {
  const cursor = useCursor("letters", desk);
  const query = useQuery(useTRPC().operations.deadLetters.queryOptions({ desk, before: cursor.before }));
  return (
    <PagedList
      title="Dead letters"
      description="Deliveries that failed three times. Each can be sent again once, and keeps its signal's first time."
      empty={{ icon: MailCheck, title: "No dead letters", description: "Every delivery on this desk has arrived." }}
      query={query}
      cursor={cursor}
    >
      {(letter) => <Letter {...letter} desk={desk} />}
    </PagedList>
  );
}

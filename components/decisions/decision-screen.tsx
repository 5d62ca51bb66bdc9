"use client";

import { useQuery } from "@tanstack/react-query";
import { SearchX, Split } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { DecisionDownloads } from "@/components/audit/decision-downloads";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { parseId } from "@/server/mesh/ids";
import type { DecisionGraph } from "@/server/observability/graph/decision-graph";
import { Account } from "./account";
import { Replay } from "./replay";
import { useReplayState } from "./use-replay-state";
import { useVerification } from "./verification";

function Decision({ graph }: { graph: DecisionGraph }): ReactNode {
  const { id, desk, title, result, dissent, time, account, nodes, hidden, isDecision } = graph;
  const state = useReplayState(graph);
  const verification = useVerification(id);
  const withheld = nodes.filter(({ placeholder }) => placeholder === "restricted").length;
  return (
    <div className="flex flex-1 flex-col gap-3.5">
      <PageHeader
        title={
          <span className="flex flex-wrap items-center gap-2">
            {title}
            {result && (
              <Badge tone={result.tone} className="tracking-normal">
                {result.label}
              </Badge>
            )}
            {dissent && (
              <Badge tone="warning" icon={Split} className="tracking-normal">
                Dissent
              </Badge>
            )}
          </span>
        }
        description={
          <>
            <Time value={time} /> · {isDecision ? "Decision" : "Event"} {id} of{" "}
            <Link href={`/decisions?desk=${desk}`} className="link">
              {desk}
            </Link>
            {!isDecision && ", which belongs to no decision"}
          </>
        }
      >
        <SimulatedBadge desk={desk} />
        {isDecision && withheld === 0 && <DecisionDownloads id={id} />}
        {isDecision && verification.button}
      </PageHeader>
      {account.length > 0 && <Account sentences={account} selected={state.selected} onSelect={state.select} />}
      {verification.finding}
      {withheld > 0 && (
        <Notice>
          {formatCount(withheld, "event")} above your clearance {withheld === 1 ? "is" : "are"} withheld, so this is not
          the whole story.
        </Notice>
      )}
      {hidden > 0 && (
        <Notice>
          This shows {formatCount(nodes.length, "event")}, from the start and the end, and hides{" "}
          {formatCount(hidden, "other")}. Open any of them by its id, or list them with{" "}
          <code>countersign decision show {id}</code>.
        </Notice>
      )}
      <Replay graph={graph} state={state} />
    </div>
  );
}

export function DecisionScreen({ id }: { id: string }): ReactNode {
  const graph = useQuery(useTRPC().decisions.graph.queryOptions({ id }, liveOn(parseId(id)?.desk)));
  const status = graph.error?.data?.httpStatus;
  if (graph.error && (status === 400 || status === 404)) {
    return (
      <EmptyState icon={SearchX} title="There is no such decision" description={graph.error.message}>
        <Button asChild>
          <Link href="/decisions">All decisions</Link>
        </Button>
      </EmptyState>
    );
  }
  return <Loaded query={graph}>{(loaded) => <Decision graph={loaded} />}</Loaded>;
}

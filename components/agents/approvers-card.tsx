"use client";

import { useQuery } from "@tanstack/react-query";
import { formatDistanceStrict } from "date-fns";
import { UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { formatCount, formatNumber, formatPercent, formatShare } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { ApproverRecord, Hindsight } from "@/server/api/agents/approvers";

function Result({ judged, meanGain, gained }: Hindsight): ReactNode {
  return (
    <>
      {" "}
      {meanGain === null ? "–" : formatPercent(meanGain, { signed: true })}
      <span className="block text-faint text-xs">
        {judged === 0 ? "None scored yet" : `${formatNumber(gained)} of ${formatNumber(judged)} gained`}
      </span>
    </>
  );
}

function Approvers({ people }: { people: ApproverRecord[] }): ReactNode {
  if (people.length === 0) {
    const description = "Once a person approves or rejects a trade on this desk, their record starts here.";
    return <EmptyState icon={UserCheck} title="Nobody has answered a trade yet" description={description} />;
  }
  return (
    <DataTable
      rows={people}
      keyOf={({ id }) => id}
      columns={[
        { label: "Person", className: "font-medium", cell: ({ name }) => name },
        {
          label: "Approval rate",
          numeric: true,
          cell: ({ approvals, answered }) => (
            <>
              {formatShare(approvals / answered)}
              <span className="block text-faint text-xs">{formatCount(answered, "trade")}</span>
            </>
          ),
        },
        { label: "Median time to decide", numeric: true, cell: ({ medianMs }) => formatDistanceStrict(medianMs, 0) },
        { label: "Approved trades made", numeric: true, cell: ({ approved }) => <Result {...approved} /> },
        { label: "Rejected trades would have made", numeric: true, cell: ({ rejected }) => <Result {...rejected} /> },
      ]}
    />
  );
}

export function ApproversCard({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().agents.approvers.queryOptions({ desk }, liveOn(desk)));
  return (
    <Card aria-label="People's decisions">
      <CardHeader
        title="People's decisions"
        description="Results are the mean move in the trade's favour over the next five trading days, close to close and before costs."
      />
      <Loaded query={query}>{(people) => <Approvers people={people} />}</Loaded>
    </Card>
  );
}

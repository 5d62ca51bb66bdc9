"use client";

import { useQuery } from "@tanstack/react-query";
import { formatDistanceStrict } from "date-fns";
import { UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { formatCount, formatNumber, formatPercent } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import type { ApproverRecord, Hindsight } from "@/server/api/agents/approvers";

function HindsightCell({ judged, meanGain, gained }: Hindsight): ReactNode {
  return (
    <Cell numeric>
      {meanGain === null ? "–" : formatPercent(meanGain, { signed: true })}
      <span className="block text-faint text-xs">
        {judged === 0 ? "None scored yet" : `${formatNumber(gained)} of ${formatNumber(judged)} gained`}
      </span>
    </Cell>
  );
}

function Approvers({ people }: { people: ApproverRecord[] }): ReactNode {
  if (people.length === 0) {
    const description = "Once a person approves or rejects a trade on this desk, their record starts here.";
    return <EmptyState icon={UserCheck} title="Nobody has answered a trade yet" description={description} />;
  }
  return (
    <Table className="tabular-nums">
      <thead>
        <tr>
          <HeadCell>Person</HeadCell>
          <HeadCell numeric>Approval rate</HeadCell>
          <HeadCell numeric>Median time to decide</HeadCell>
          <HeadCell numeric>Approved trades made</HeadCell>
          <HeadCell numeric>Rejected trades would have made</HeadCell>
        </tr>
      </thead>
      <tbody>
        {people.map(({ id, name, answered, approvals, medianMs, approved, rejected }) => (
          <Row key={id}>
            <Cell className="font-medium">{name}</Cell>
            <Cell numeric>
              {formatPercent(approvals / answered, { digits: 0 })}
              <span className="block text-faint text-xs">{formatCount(answered, "trade")}</span>
            </Cell>
            <Cell numeric>{formatDistanceStrict(medianMs, 0)}</Cell>
            <HindsightCell {...approved} />
            <HindsightCell {...rejected} />
          </Row>
        ))}
      </tbody>
    </Table>
  );
}

export function ApproversCard({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().agents.approvers.queryOptions({ desk }, { meta: { live: true, desk } }));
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

import { Lock, Split, UserCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatLabel, formatNumber, formatPercent } from "@/components/ui/format";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { resultLabel } from "@/server/observability/graph/labels";
import type { DecisionListing } from "@/server/observability/graph/list";

const SCORERS = ["bull", "bear", "anchor"] as const;

function proposalOf({ move, quantity }: DecisionListing): string {
  return move ? `${formatLabel(move)}${quantity ? ` ${formatNumber(quantity)}` : ""}` : "None";
}

function Outcome({ decision }: { decision: DecisionListing }): ReactNode {
  const { label, tone, meaning } = resultLabel(decision.result);
  const why = decision.reason ?? (decision.result === "filled" || decision.withheld ? "" : meaning);
  return (
    <span className="flex items-center gap-1.5">
      {decision.withheld ? <Badge icon={Lock}>Restricted</Badge> : <Badge tone={tone}>{label}</Badge>}
      {decision.dissent && (
        <Badge tone="warning" icon={Split}>
          Dissent
        </Badge>
      )}
      {decision.escalated && <Badge icon={UserCheck}>Escalated</Badge>}
      <span className="truncate text-muted" title={why}>
        {why}
      </span>
    </span>
  );
}

export function DecisionsTable({ rows }: { rows: DecisionListing[] }): ReactNode {
  return (
    <Table aria-label="Decisions">
      <thead>
        <tr>
          <HeadCell>Date</HeadCell>
          <HeadCell>Symbol</HeadCell>
          <HeadCell>Proposal</HeadCell>
          <HeadCell className="w-full">Result</HeadCell>
          <HeadCell>Trigger</HeadCell>
          {SCORERS.map((scorer) => (
            <HeadCell key={scorer} numeric>
              {formatLabel(scorer)}
            </HeadCell>
          ))}
          <HeadCell numeric>Id</HeadCell>
        </tr>
      </thead>
      <tbody>
        {rows.map((decision) => (
          <Row key={decision.id} className="relative">
            <Cell className="text-muted">
              <Time value={decision.time} show="date" />
            </Cell>
            <Cell className="font-semibold">{decision.symbol}</Cell>
            <Cell className={decision.move ? undefined : "text-faint"}>
              {!decision.withheld && proposalOf(decision)}
            </Cell>
            <Cell className="min-w-72 max-w-0">
              <Outcome decision={decision} />
            </Cell>
            <Cell className="text-muted">{decision.onEarnings ? "Earnings" : decision.onNews ? "News" : "Price"}</Cell>
            {SCORERS.map((scorer) => (
              <Cell key={scorer} numeric>
                {decision[scorer] === null ? "–" : formatPercent(decision[scorer], { digits: 0 })}
              </Cell>
            ))}
            <Cell numeric>
              <Link href={`/decisions/${decision.id}`} prefetch={false} className="link after:absolute after:inset-0">
                {decision.id}
              </Link>
            </Cell>
          </Row>
        ))}
      </tbody>
    </Table>
  );
}

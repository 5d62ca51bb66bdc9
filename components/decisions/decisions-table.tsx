import { Lock, Split, UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { formatLabel, formatNumber, formatShare } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import { resultLabel } from "@/server/observability/graph/labels";
import type { DecisionListing } from "@/server/observability/graph/list";
import { DecisionLink } from "./decision-link";

const STANCE_COLUMNS = (["bull", "bear", "anchor"] as const).map(
  (scorer): Column<DecisionListing> => ({
    label: formatLabel(scorer),
    numeric: true,
    cell: ({ [scorer]: stance }) => (stance === null ? "–" : formatShare(stance)),
  }),
);

function Proposal({ move, quantity, withheld }: DecisionListing): ReactNode {
  if (withheld) return null;
  if (!move) return <span className="text-faint">None</span>;
  return `${formatLabel(move)}${quantity ? ` ${formatNumber(quantity)}` : ""}`;
}

function Outcome(decision: DecisionListing): ReactNode {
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
    <DataTable
      label="Decisions"
      rows={rows}
      keyOf={({ id }) => id}
      columns={[
        { label: "Date", className: "text-muted", cell: ({ time }) => <Time value={time} show="date" /> },
        { label: "Symbol", className: "font-semibold", cell: ({ symbol }) => symbol },
        { label: "Proposal", cell: Proposal },
        { label: "Result", layout: "w-full", className: "min-w-72 max-w-0", cell: Outcome },
        {
          label: "Trigger",
          className: "text-muted",
          cell: ({ onEarnings, onNews }) => (onEarnings ? "Earnings" : onNews ? "News" : "Price"),
        },
        ...STANCE_COLUMNS,
        {
          label: "Id",
          numeric: true,
          cell: ({ id }) => <DecisionLink id={id} className="after:absolute after:inset-0" />,
        },
      ]}
    />
  );
}

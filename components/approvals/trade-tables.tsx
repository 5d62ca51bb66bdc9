import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatLabel, formatMoney, formatNumber, formatPercent, formatShare } from "@/components/ui/format";
import type { Tone } from "@/components/ui/tone";
import type { TradeCard } from "@/server/api/approvals/card";
import type { Change } from "@/server/governance/approvals/impact";

const DENSE = cn(
  "w-full whitespace-nowrap text-right [&_tr>*:first-child]:text-left [&_tr>*+*]:pl-2",
  "[&_thead]:text-faint [&_thead]:text-xs [&_thead_th]:pb-1 [&_thead_th]:font-medium",
  "[&_tbody_th]:font-normal [&_tbody_tr]:h-6 [&_tbody_tr]:border-t",
);

const VIEWS = {
  endorse: { label: "For", color: "text-positive" },
  challenge: { label: "Against", color: "text-negative" },
  abstain: { label: "Abstains", color: "text-muted" },
};

/** How much smaller its Brier score is than the base rate's. */
function skillOf({ record }: TradeCard["votes"][number]): ReactNode {
  if (!record?.baseBrier || record.brier === null) return <span className="text-faint">None yet</span>;
  return (
    <>
      {formatPercent(1 - record.brier / record.baseBrier, { signed: true })}{" "}
      <span className="text-faint text-xs">n={formatNumber(record.scored)}</span>
    </>
  );
}

export function VotesTable({ votes }: Pick<TradeCard, "votes">): ReactNode {
  if (votes.length === 0) return <p className="text-muted">Its agent filed it without a vote.</p>;
  return (
    <table aria-label="Votes" className={DENSE}>
      <thead>
        <tr>
          <th scope="col">Voter</th>
          <th scope="col" title="Its vote, and its stance from bearish at 0 to bullish at 100%">
            View
          </th>
          <th scope="col" title="Authority × confidence × trust">
            Weight
          </th>
          <th scope="col" title="How much its forecasts beat the base rate by Brier score, and how many were scored">
            Track record
          </th>
        </tr>
      </thead>
      <tbody>
        {votes.map((vote) => (
          <tr key={vote.voter}>
            <th scope="row">{formatLabel(vote.voter)}</th>
            <td title={vote.reason}>
              <span className={cn("font-medium", VIEWS[vote.choice].color)}>{VIEWS[vote.choice].label}</span>
              {vote.stance !== null && ` ${formatShare(vote.stance)}`}
            </td>
            <td title={`${vote.authority} authority × ${vote.confidence} confidence × ${vote.trust} trust`}>
              {formatNumber(vote.weight, { digits: 2 })}
            </td>
            <td>{skillOf(vote)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const FORMATS: Record<Change["unit"], (value: string | number) => string> = {
  shares: (value) => formatNumber(value),
  dollars: (value) => formatMoney(value, { digits: 0 }),
  "share-of-nav": (value) => formatPercent(value),
};

const RISK_TONES: Record<string, Tone> = { MEDIUM: "info", HIGH: "warning", CRITICAL: "negative" };

export function ImpactTable({ impact, risk }: { impact: Change[]; risk: string }): ReactNode {
  return (
    <table aria-label="Before and after" className={DENSE}>
      <thead>
        <tr>
          <th scope="col">
            <Badge tone={RISK_TONES[risk]}>{formatLabel(risk.toLowerCase())} risk</Badge>
          </th>
          <th scope="col">Before</th>
          <th scope="col">After</th>
          <th scope="col" title="Percentages are shares of NAV, and count open orders">
            Limit
          </th>
        </tr>
      </thead>
      <tbody>
        {impact.map(({ label, unit, before, after, limit }) => (
          <tr key={label}>
            <th scope="row" className="w-2/5 max-w-0 truncate" title={label}>
              {label}
            </th>
            <td className="text-muted">{before === null ? "" : FORMATS[unit](before)}</td>
            <td className={cn("font-medium", Number(after) > (limit ?? Infinity) && "text-negative")}>
              {FORMATS[unit](after)}
            </td>
            <td className="text-muted">{limit === undefined ? "" : FORMATS[unit](limit)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

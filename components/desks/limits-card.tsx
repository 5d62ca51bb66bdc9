import { TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatLabel, formatNumber, formatPercent } from "@/components/ui/format";
import type { LimitUse } from "@/server/governance/risk/grade";

/** The share used from which a limit is marked as near. */
const NEAR = 0.9;

const LIMITS: Record<string, { label: string; counts?: true }> = {
  "gross-exposure": { label: "Gross exposure" },
  "name-cap": { label: "Largest name" },
  "sector-cap": { label: "Largest sector" },
  "open-names": { label: "Open names", counts: true },
  "value-at-risk": { label: "One-day VaR, 95%" },
  drawdown: { label: "Drawdown" },
  "day-loss": { label: "Loss today" },
  "losing-streak": { label: "Losses in a row", counts: true },
  "orders-per-day": { label: "Orders today", counts: true },
};

function Limit({ id, value, limit }: LimitUse): ReactNode {
  const { label = formatLabel(id), counts } = LIMITS[id] ?? {};
  const used = value === limit ? 1 : value / limit;
  const figure = counts ? formatNumber(value) : formatPercent(value);
  const cap = counts ? formatNumber(limit) : `${formatNumber(limit * 100)}%`;
  return (
    <li className="grid gap-1">
      <div className="flex items-center gap-1.5 text-xs">
        <span className="text-muted">{label}</span>
        {used >= NEAR && (
          <span className={cn("flex items-center gap-1", used >= 1 ? "text-negative" : "text-warning")}>
            <TriangleAlert className="size-3" />
            {used > 1 ? "Over" : used === 1 ? "Reached" : "Near"}
          </span>
        )}
        <span className="ml-auto text-faint tabular-nums">
          <span className="font-medium text-ink">{figure}</span> of {cap}
        </span>
      </div>
      <div aria-hidden className="h-1 overflow-hidden rounded-full bg-line">
        <div
          className={cn(
            "h-full rounded-full transition-[width]",
            used >= 1 ? "bg-negative" : used >= NEAR ? "bg-chart-3" : "bg-chart-1",
          )}
          style={{ width: `${100 * Math.min(1, used)}%` }}
        />
      </div>
    </li>
  );
}

export function LimitsCard({ limits, policy }: { limits: LimitUse[]; policy: string | null }): ReactNode {
  return (
    <Card aria-label="Limits" className="flex flex-col">
      <CardHeader title="Use of each limit">
        <Link href="/policies" className="link flex h-8 items-center text-xs">
          Policy {policy}
        </Link>
      </CardHeader>
      <ul className="grid flex-1 content-between gap-3 p-4">
        {limits.map((limit) => (
          <Limit key={limit.id} {...limit} />
        ))}
        {limits.length === 0 && <li className="text-muted">The policy sets none of the standard limits.</li>}
      </ul>
    </Card>
  );
}

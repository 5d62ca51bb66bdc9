import { type ReactNode, useMemo } from "react";
import { LineChart } from "@/components/charts/line-chart";
import type { Series } from "@/components/charts/plot";
import { Card, CardHeader } from "@/components/ui/card";
import { formatPercent } from "@/components/ui/format";
import type { Dashboard } from "@/server/orchestrator/runs/dashboard";
import { TraderCard } from "./trader-card";

const CHART_COLORS = 6;

const colorOf = (index: number): string => (index < CHART_COLORS ? `var(--color-chart-${index + 1})` : "currentColor");

const formatTick = (share: number): string =>
  formatPercent(share, { digits: Math.abs(share * 100 - Math.round(share * 100)) > 0.01 ? 1 : 0 });

export function TradersDashboard({ dashboard }: { dashboard: Dashboard }): ReactNode {
  const { days, traders, buyAndHold, kind } = dashboard;
  const series = useMemo(
    (): Series[] => [
      ...traders.map(({ desk, returns }, index) => ({ name: desk, color: colorOf(index), values: returns })),
      ...(buyAndHold
        ? [{ name: "Buy and hold", color: "var(--color-chart-neutral)", values: buyAndHold, reference: true }]
        : []),
    ],
    [traders, buyAndHold],
  );
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2 xl:grid-cols-4">
        {traders.map((trader, index) => (
          <TraderCard key={trader.desk} trader={trader} color={colorOf(index)} isPaper={kind === "paper"} />
        ))}
      </div>
      {days.length > 1 && (
        <Card>
          <CardHeader title="Return since each desk began" description="A replay is no evidence of future profit." />
          <LineChart
            label="Each trader's return, by trading day"
            className="h-80 p-4 pb-3 max-sm:h-96"
            days={days}
            series={series}
            formatValue={(share) => formatPercent(share, { signed: true })}
            formatTick={formatTick}
          />
        </Card>
      )}
    </>
  );
}

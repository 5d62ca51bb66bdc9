import type { ReactNode } from "react";
import { LineChart } from "@/components/charts/line-chart";
import { formatMoney } from "@/components/ui/format";
import type { TradeCard } from "@/server/api/approvals/card";

export function PriceChart({ trade: { chart, terms } }: { trade: TradeCard }): ReactNode {
  if (chart.length === 0) return <p className="text-muted">The desk has no earlier prices.</p>;
  return (
    <LineChart
      label={`Closing prices of ${terms.symbol}`}
      days={chart.map(([day]) => day)}
      series={[
        { name: "Close", color: "var(--color-chart-1)", values: chart.map(([, close]) => close) },
        {
          name: "Limit",
          color: "var(--color-chart-neutral)",
          values: chart.map(() => Number(terms.limitPrice)),
          reference: true,
        },
      ]}
      formatValue={formatMoney}
      formatTick={(price) => formatMoney(price, { digits: Number.isInteger(price) ? 0 : 2 })}
      className="min-h-[clamp(9.5rem,22dvh,18rem)] gap-1.5 text-xs [&_figcaption>span]:w-auto [&_figcaption]:gap-x-3"
    />
  );
}

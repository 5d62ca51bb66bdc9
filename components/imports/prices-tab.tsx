"use client";

import { useQuery } from "@tanstack/react-query";
import { ChartCandlestick } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { formatDate, formatNumber } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { StoredSeries } from "@/server/trading/imports/imported";
import { givesDays } from "@/server/trading/imports/intervals";
import { UploadCard } from "./upload-card";

function SeriesTable({ series }: { series: StoredSeries[] }): ReactNode {
  if (series.length === 0) return <EmptyState icon={ChartCandlestick} title="No prices have been imported" />;
  return (
    <DataTable
      rows={series}
      keyOf={({ symbol, interval }) => `${symbol} ${interval}`}
      columns={[
        { label: "Symbol", className: "font-medium", cell: ({ symbol }) => symbol },
        {
          label: "Interval",
          cell: ({ interval }) => (
            <>
              {interval} {!givesDays(interval) && <span className="text-muted">too coarse for a desk</span>}
            </>
          ),
        },
        { label: "Bars", numeric: true, cell: ({ bars }) => formatNumber(bars) },
        { label: "From", cell: ({ firstDate }) => formatDate(firstDate) },
        { label: "To", cell: ({ lastDate }) => formatDate(lastDate) },
      ]}
    />
  );
}

export function PricesTab(): ReactNode {
  const stored = useQuery(useTRPC().imports.series.queryOptions());
  return (
    <div className="grid grid-cols-1 gap-4">
      {useCan("prices.import") && <UploadCard onStored={stored.refetch} />}
      <Card aria-label="Imported prices">
        <CardHeader
          title="Imported prices"
          description="Any new desk or backtest can run on them. Stored bars never change."
        />
        <Loaded query={stored}>{(series) => <SeriesTable series={series} />}</Loaded>
      </Card>
    </div>
  );
}

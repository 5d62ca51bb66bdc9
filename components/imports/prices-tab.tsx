"use client";

import { useQuery } from "@tanstack/react-query";
import { ChartCandlestick } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { formatDate, formatNumber } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import type { StoredSeries } from "@/server/trading/imports/imported";
import { givesDays } from "@/server/trading/imports/intervals";
import { UploadCard } from "./upload-card";

function SeriesTable({ series }: { series: StoredSeries[] }): ReactNode {
  if (series.length === 0) return <EmptyState icon={ChartCandlestick} title="No prices have been imported" />;
  return (
    <Table>
      <thead>
        <tr>
          <HeadCell>Symbol</HeadCell>
          <HeadCell>Interval</HeadCell>
          <HeadCell numeric>Bars</HeadCell>
          <HeadCell>From</HeadCell>
          <HeadCell>To</HeadCell>
        </tr>
      </thead>
      <tbody>
        {series.map(({ symbol, interval, bars, firstDate, lastDate }) => (
          <Row key={`${symbol} ${interval}`}>
            <Cell className="font-medium">{symbol}</Cell>
            <Cell>
              {interval} {!givesDays(interval) && <span className="text-muted">too coarse for a desk</span>}
            </Cell>
            <Cell numeric>{formatNumber(bars)}</Cell>
            <Cell>{formatDate(firstDate)}</Cell>
            <Cell>{formatDate(lastDate)}</Cell>
          </Row>
        ))}
      </tbody>
    </Table>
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

"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { Gain } from "@/components/desks/gain";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { formatDate, formatLabel, formatMoney } from "@/components/ui/format";
import { ShowOlder } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { ClosedTrade } from "@/server/api/learning/views";

const dollars = (amount = "0"): string => formatMoney(amount, { digits: 0, signed: true });

function Trades({ trades }: { trades: ClosedTrade[] }): ReactNode {
  const [first] = trades;
  if (!first)
    return <EmptyState title="No closed trades yet" description="A trade shows here once its last share is sold." />;
  const signals = Object.keys(first.bySignal).map(
    (signal): Column<ClosedTrade> => ({
      label: formatLabel(signal),
      numeric: true,
      cell: ({ bySignal }) => dollars(bySignal[signal]),
    }),
  );
  return (
    <DataTable
      rows={trades}
      keyOf={({ seq }) => seq}
      columns={[
        {
          label: "Trade",
          cell: ({ decision, symbol, openedOn, closedOn }) => (
            <>
              <DecisionLink id={decision} className="font-medium">
                {symbol}
              </DecisionLink>{" "}
              <span className="text-muted text-xs">
                {formatDate(openedOn)} to {formatDate(closedOn)}
              </span>
            </>
          ),
        },
        ...signals,
        {
          label: "Unexplained",
          numeric: true,
          className: "text-muted",
          cell: ({ unexplained }) => dollars(unexplained),
        },
        {
          label: "Result",
          numeric: true,
          className: "font-medium",
          cell: ({ profit }) => <Gain dollars={profit} digits={0} />,
        },
      ]}
    />
  );
}

export function ClosedTradesCard({ desk }: { desk: string }): ReactNode {
  const query = useInfiniteQuery(
    useTRPC().experiments.closedTrades.infiniteQueryOptions({ desk }, { getNextPageParam: ({ next }) => next }),
  );
  return (
    <Card aria-label="Closed trades">
      <CardHeader
        title="Closed trades by signal"
        description="What the graph expected of each signal, as it stood on each day held."
      />
      <Loaded query={query}>{({ pages }) => <Trades trades={pages.flatMap(({ trades }) => trades)} />}</Loaded>
      <ShowOlder query={query} />
    </Card>
  );
}

"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { formatDate, formatLabel, formatMoney } from "@/components/ui/format";
import { ShowOlder } from "@/components/ui/show-older";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import type { ClosedTrade } from "@/server/api/learning/views";

const dollars = (amount = "0"): string => formatMoney(amount, { digits: 0, signed: true });

function Trades({ trades }: { trades: ClosedTrade[] }): ReactNode {
  const [first] = trades;
  if (!first)
    return <EmptyState title="No closed trades yet" description="A trade shows here once its last share is sold." />;
  const signals = Object.keys(first.bySignal);
  return (
    <Table>
      <thead>
        <tr>
          <HeadCell>Trade</HeadCell>
          {[...signals.map(formatLabel), "Unexplained", "Result"].map((heading) => (
            <HeadCell key={heading} numeric>
              {heading}
            </HeadCell>
          ))}
        </tr>
      </thead>
      <tbody>
        {trades.map(({ seq, decision, symbol, openedOn, closedOn, bySignal, unexplained, profit }) => (
          <Row key={seq}>
            <Cell className="whitespace-nowrap">
              <Link href={`/decisions/${decision}`} className="link font-medium">
                {symbol}
              </Link>{" "}
              <span className="text-muted text-xs">
                {formatDate(openedOn)} to {formatDate(closedOn)}
              </span>
            </Cell>
            {signals.map((signal) => (
              <Cell key={signal} numeric>
                {dollars(bySignal[signal])}
              </Cell>
            ))}
            <Cell numeric className="text-muted">
              {dollars(unexplained)}
            </Cell>
            <Cell numeric className={Number(profit) < 0 ? "font-medium text-negative" : "font-medium text-positive"}>
              {dollars(profit)}
            </Cell>
          </Row>
        ))}
      </tbody>
    </Table>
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

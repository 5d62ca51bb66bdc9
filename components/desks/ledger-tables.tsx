"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { formatDate, formatLabel, formatMoney, formatNumber } from "@/components/ui/format";
import { Cell, Row } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import { formatId } from "@/server/mesh/ids";
import type { ProfitPage } from "@/server/orchestrator/views/ledger";
import { Gain } from "./gain";
import { PagedTable, usePaging } from "./paged-table";

const ORDER_TONES: Record<string, Tone> = {
  waiting: "info",
  stored: "info",
  working: "info",
  filled: "positive",
  expired: "warning",
  unknown: "negative",
  rejected: "negative",
  lost: "negative",
};

export function OrdersTable({ desk }: { desk: string }): ReactNode {
  const { input, options, onPage } = usePaging(desk, "orders");
  return (
    <PagedTable
      label="Orders"
      query={useQuery(useTRPC().desks.orders.queryOptions(input, options))}
      keyOf={({ seq }) => seq}
      onPage={onPage}
      columns={[
        { label: "Decided", className: "text-muted", cell: ({ time }) => <Time value={time} show="date" /> },
        { label: "Order", className: "font-medium", cell: ({ side, symbol }) => `${formatLabel(side)} ${symbol}` },
        { label: "State", cell: ({ state }) => <Badge tone={ORDER_TONES[state]}>{formatLabel(state)}</Badge> },
        { label: "Shares", numeric: true, cell: ({ quantity }) => formatNumber(quantity) },
        { label: "Filled", numeric: true, cell: ({ filled }) => formatNumber(filled) },
        { label: "Limit", numeric: true, cell: ({ limitPrice }) => formatMoney(limitPrice) },
        {
          label: "Note",
          className: "min-w-56 whitespace-normal text-muted",
          cell: ({ state, reason }) => state !== "filled" && reason,
        },
        { label: "Decision", numeric: true, cell: ({ decision }) => <DecisionLink id={formatId(desk, decision)} /> },
      ]}
    />
  );
}

export function FillsTable({ desk }: { desk: string }): ReactNode {
  const { input, options, onPage } = usePaging(desk, "fills");
  return (
    <PagedTable
      label="Fills"
      query={useQuery(useTRPC().desks.fills.queryOptions(input, options))}
      keyOf={({ seq }) => seq}
      onPage={onPage}
      columns={[
        { label: "Filled", className: "text-muted", cell: ({ filledOn }) => formatDate(filledOn) },
        {
          label: "Trade",
          className: "font-medium",
          cell: ({ side, symbol }) => `${side === "buy" ? "Bought" : "Sold"} ${symbol}`,
        },
        { label: "Shares", numeric: true, cell: ({ quantity }) => formatNumber(quantity) },
        { label: "Price", numeric: true, cell: ({ price }) => formatMoney(price, { digits: 4 }) },
        { label: "Value", numeric: true, cell: ({ value }) => formatMoney(value) },
        { label: "Fee", numeric: true, className: "text-muted", cell: ({ fee }) => formatMoney(fee) },
        { label: "Decision", numeric: true, cell: ({ decision }) => <DecisionLink id={formatId(desk, decision)} /> },
      ]}
    />
  );
}

function ProfitTotals({ fees, realised, unrealised, profit, dividends }: ProfitPage["totals"]): ReactNode {
  return (
    <>
      <Row className="border-line-strong font-medium">
        <Cell colSpan={2}>All trades, after fees</Cell>
        <Cell numeric>{formatMoney(fees)}</Cell>
        {Object.entries({ realised, unrealised, profit }).map(([name, dollars]) => (
          <Cell key={name} numeric>
            <Gain dollars={dollars} />
          </Cell>
        ))}
      </Row>
      <Row className="font-medium">
        <Cell colSpan={5}>Dividends</Cell>
        <Cell numeric>
          <Gain dollars={dividends} />
        </Cell>
      </Row>
    </>
  );
}

export function ProfitTable({ desk }: { desk: string }): ReactNode {
  const { input, options, onPage } = usePaging(desk, "profit");
  const query = useQuery(useTRPC().desks.profit.queryOptions(input, options));
  return (
    <PagedTable
      label="Profit"
      query={query}
      keyOf={({ symbol }) => symbol}
      onPage={onPage}
      foot={query.data && <ProfitTotals {...query.data.totals} />}
      columns={[
        { label: "Instrument", className: "font-medium", cell: ({ symbol }) => symbol },
        { label: "Fills", numeric: true, cell: ({ fills }) => formatNumber(fills) },
        { label: "Fees", numeric: true, className: "text-muted", cell: ({ fees }) => formatMoney(fees) },
        { label: "Realised", numeric: true, cell: ({ realised }) => <Gain dollars={realised} /> },
        { label: "Unrealised", numeric: true, cell: ({ unrealised }) => <Gain dollars={unrealised} /> },
        { label: "Profit", numeric: true, className: "font-medium", cell: ({ profit }) => <Gain dollars={profit} /> },
      ]}
    />
  );
}

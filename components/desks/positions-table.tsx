"use client";

import { Wallet } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Steady } from "@/components/live/steady";
import { DataTable } from "@/components/ui/data-table";
import { formatMoney, formatNumber, formatPercent } from "@/components/ui/format";
import { EmptyState } from "@/components/ui/states";
import type { Account } from "./desk";
import { Gain } from "./gain";

const IF_ROOM = "@max-xl:hidden";

export function PositionsTable({ desk, positions }: { desk: string; positions: Account["positions"] }): ReactNode {
  if (positions.length === 0)
    return <EmptyState icon={Wallet} title="No positions" description="The account is all in cash." />;
  return (
    <Steady data={positions} className="@container">
      {(rows) => (
        <DataTable
          label="Positions"
          rows={rows}
          keyOf={({ symbol }) => symbol}
          columns={[
            {
              label: "Instrument",
              cell: ({ symbol, sector }) => (
                <>
                  <Link
                    href={`/decisions?${new URLSearchParams({ desk, symbol })}`}
                    prefetch={false}
                    className="link font-medium"
                  >
                    {symbol}
                  </Link>
                  <span className="ml-2 text-faint text-xs @max-3xl:hidden">{sector}</span>
                </>
              ),
            },
            { label: "Shares", numeric: true, layout: IF_ROOM, cell: ({ quantity }) => formatNumber(quantity) },
            {
              label: "Average cost",
              numeric: true,
              layout: "@max-4xl:hidden",
              className: "text-muted",
              cell: ({ averageCost }) => formatMoney(averageCost),
            },
            { label: "Price", numeric: true, layout: IF_ROOM, cell: ({ price }) => formatMoney(price) },
            { label: "Value", numeric: true, cell: ({ value }) => formatMoney(value) },
            { label: "Of NAV", numeric: true, layout: IF_ROOM, cell: ({ weight }) => formatPercent(weight) },
            {
              label: "Unrealised",
              numeric: true,
              cell: ({ gain, cost }) => (
                <>
                  <Gain dollars={gain} />
                  <Gain share={Number(gain) / Number(cost)} className={`inline-block w-18 text-xs ${IF_ROOM}`} />
                </>
              ),
            },
          ]}
        />
      )}
    </Steady>
  );
}

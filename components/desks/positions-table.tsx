"use client";

import { Wallet } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Steady } from "@/components/live/steady";
import { formatMoney, formatNumber, formatPercent } from "@/components/ui/format";
import { EmptyState } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import type { Account } from "./desk";
import { Gain } from "./gain";

export function PositionsTable({ desk, positions }: { desk: string; positions: Account["positions"] }): ReactNode {
  if (positions.length === 0)
    return <EmptyState icon={Wallet} title="No positions" description="The account is all in cash." />;
  return (
    <Steady data={positions} className="@container">
      {(rows) => (
        <Table aria-label="Positions">
          <thead>
            <tr>
              <HeadCell>Instrument</HeadCell>
              <HeadCell numeric className="@max-xl:hidden">
                Shares
              </HeadCell>
              <HeadCell numeric className="@max-4xl:hidden">
                Average cost
              </HeadCell>
              <HeadCell numeric className="@max-xl:hidden">
                Price
              </HeadCell>
              <HeadCell numeric>Value</HeadCell>
              <HeadCell numeric className="@max-xl:hidden">
                Of NAV
              </HeadCell>
              <HeadCell numeric>Unrealised</HeadCell>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ symbol, sector, quantity, averageCost, price, value, weight, gain, cost }) => (
              <Row key={symbol}>
                <Cell>
                  <Link
                    href={`/decisions?${new URLSearchParams({ desk, symbol })}`}
                    prefetch={false}
                    className="link font-medium"
                  >
                    {symbol}
                  </Link>
                  <span className="ml-2 text-faint text-xs @max-3xl:hidden">{sector}</span>
                </Cell>
                <Cell numeric className="@max-xl:hidden">
                  {formatNumber(quantity)}
                </Cell>
                <Cell numeric className="text-muted @max-4xl:hidden">
                  {formatMoney(averageCost)}
                </Cell>
                <Cell numeric className="@max-xl:hidden">
                  {formatMoney(price)}
                </Cell>
                <Cell numeric>{formatMoney(value)}</Cell>
                <Cell numeric className="@max-xl:hidden">
                  {formatPercent(weight)}
                </Cell>
                <Cell numeric>
                  <Gain dollars={gain} />
                  <Gain share={Number(gain) / Number(cost)} className="inline-block w-16 text-xs @max-xl:hidden" />
                </Cell>
              </Row>
            ))}
          </tbody>
        </Table>
      )}
    </Steady>
  );
}

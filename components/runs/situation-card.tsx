import type { ReactNode } from "react";
import { Card, CardHeader } from "@/components/ui/card";
import { formatMoney, formatNumber, formatPercent } from "@/components/ui/format";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import type { Situation } from "@/server/agents/traders/brief";
import { Facts } from "./facts";

export function SituationCard({
  situation: { nav, cash, limits, holdings, trades },
}: {
  situation: Situation;
}): ReactNode {
  const dollars = (amount: string | number): string => formatMoney(amount, { digits: 0 });
  return (
    <Card>
      <CardHeader title="The account at the start" description="Both phases are given this." />
      <Facts
        facts={{
          NAV: dollars(nav),
          "Free cash": dollars(cash),
          "Cap on a name": limits.perName === null ? "None" : formatPercent(limits.perName, { digits: 0 }),
          "May buy alone": dollars(Number(nav) * limits.orderAlone),
          "Trades in 90 days": trades.length,
        }}
      />
      {holdings.length > 0 && (
        <Table aria-label="Holdings" className="border-t">
          <thead>
            <tr>
              <HeadCell>Holding</HeadCell>
              <HeadCell numeric>Shares</HeadCell>
              <HeadCell numeric>Value</HeadCell>
              <HeadCell numeric>Of NAV</HeadCell>
            </tr>
          </thead>
          <tbody>
            {holdings.map(({ ticker, quantity, value, weight }) => (
              <Row key={ticker}>
                <Cell className="font-medium">{ticker}</Cell>
                <Cell numeric>{formatNumber(quantity)}</Cell>
                <Cell numeric>{dollars(value)}</Cell>
                <Cell numeric>{formatPercent(weight)}</Cell>
              </Row>
            ))}
          </tbody>
        </Table>
      )}
    </Card>
  );
}

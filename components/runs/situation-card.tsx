import type { ReactNode } from "react";
import { Card, CardHeader } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { Facts } from "@/components/ui/facts";
import { formatMoney, formatNumber, formatPercent, formatShare } from "@/components/ui/format";
import type { Situation } from "@/server/agents/traders/brief";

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
          "Cap on a name": limits.perName === null ? "None" : formatShare(limits.perName),
          "May buy alone": dollars(Number(nav) * limits.orderAlone),
          "Trades in 90 days": trades.length,
        }}
      />
      {holdings.length > 0 && (
        <DataTable
          label="Holdings"
          rows={holdings}
          keyOf={({ ticker }) => ticker}
          className="border-t"
          columns={[
            { label: "Holding", className: "font-medium", cell: ({ ticker }) => ticker },
            { label: "Shares", numeric: true, cell: ({ quantity }) => formatNumber(quantity) },
            { label: "Value", numeric: true, cell: ({ value }) => dollars(value) },
            { label: "Of NAV", numeric: true, cell: ({ weight }) => formatPercent(weight) },
          ]}
        />
      )}
    </Card>
  );
}

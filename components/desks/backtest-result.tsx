"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Outputs, useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { formatCount, formatDate, formatMoney, formatNumber, formatPercent } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { resultLabel } from "@/server/observability/graph/labels";
import type { Desk } from "./desk";
import { Gain } from "./gain";

type Report = Outputs["desks"]["report"];

function Comparison({ report, held }: { report: Report; held: number }): ReactNode {
  const { nav, startCash } = report;
  const { desk, buyAndHold } = report.performance;
  const rows: [string, ReactNode, ReactNode][] = [
    ["Final value", formatMoney(nav, { digits: 0 }), formatMoney(Number(startCash) * (1 + held), { digits: 0 })],
    ["Return", <Gain key="desk" share={desk.return} />, <Gain key="held" share={buyAndHold.return} />],
    ["Worst drawdown", formatPercent(-desk.maxDrawdown), formatPercent(-buyAndHold.maxDrawdown)],
  ];
  return (
    <Table aria-label="Beside buy and hold">
      <thead>
        <tr>
          <td />
          <HeadCell numeric>This desk</HeadCell>
          <HeadCell numeric>Buy and hold</HeadCell>
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, own, other]) => (
          <Row key={label}>
            <Cell className="text-muted">{label}</Cell>
            <Cell numeric className="font-medium">
              {own}
            </Cell>
            <Cell numeric>{other}</Cell>
          </Row>
        ))}
      </tbody>
    </Table>
  );
}

function Endings({ desk, results }: Report): ReactNode {
  return (
    <div className="p-4 max-lg:border-t lg:border-l">
      <Section title="How the decisions ended">
        <ul className="mt-1 grid gap-x-8 gap-y-1.5 sm:grid-cols-2">
          {Object.entries(results)
            .sort(([, a], [, b]) => b - a)
            .map(([result, count]) => (
              <li key={result} className="flex justify-between gap-3">
                <Link href={`/decisions?desk=${desk}&result=${result}`} prefetch={false} className="link">
                  {resultLabel(result === "open" ? null : result).label}
                </Link>
                <span className="tabular-nums">{formatNumber(count)}</span>
              </li>
            ))}
        </ul>
      </Section>
    </div>
  );
}

function describe({ from, to, decisions, buys, fills, escalations }: Report): string {
  const period = from && to ? `${formatDate(from)} to ${formatDate(to)}: ` : "";
  const counts = [
    formatCount(decisions, "decision"),
    formatCount(buys, "buy"),
    formatCount(fills - buys, "sale"),
    formatCount(escalations, "escalation"),
  ];
  return period + counts.join(", ");
}

export function BacktestResult({ desk: { name, simulated, config, figures } }: { desk: Desk }): ReactNode {
  const query = useQuery(useTRPC().desks.report.queryOptions({ desk: name }));
  return (
    <Card aria-label="Result">
      <CardHeader title="Result" description={query.data && describe(query.data)} />
      <Loaded query={query}>
        {(report) => (
          <div className="grid grid-cols-1 lg:grid-cols-2">
            <Comparison report={report} held={figures?.buyAndHold ?? 0} />
            <Endings {...report} />
          </div>
        )}
      </Loaded>
      <Notice className="rounded-t-none px-4">
        A backtest is no evidence of future profit.{" "}
        {simulated &&
          `This market is simulated${simulated.edge > 0 ? ", with an edge planted for the agents to find" : ""}. `}
        A stand-in, not a person, {config.standIn?.escalations === "reject" ? "rejected" : "approved"} every escalation.
        Buy and hold is the benchmark without dividends or costs.
      </Notice>
    </Card>
  );
}

"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { BacktestRun } from "@/components/desks/backtest-run";
import { type Desk, useDeskDetail } from "@/components/desks/desk";
import { DeskPicker, useDesk } from "@/components/desks/desk-picker";
import { AccountWithheld, Filling } from "@/components/desks/desk-state";
import { Figures } from "@/components/desks/figures";
import { LimitsCard } from "@/components/desks/limits-card";
import { NavChart } from "@/components/desks/nav-chart";
import { PositionsTable } from "@/components/desks/positions-table";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { FirstRunGuide } from "@/components/guide/first-run-guide";
import { Card, CardHeader } from "@/components/ui/card";
import { formatCount } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded, LoadingState } from "@/components/ui/states";
import { ActivityCard } from "./activity-card";
import { DeskFacts } from "./desk-facts";
import { LatestDecisions } from "./latest-decisions";
import { SinceLastLook } from "./since-last-look";
import { Verdict } from "./verdict";

const COLUMNS = "grid grid-cols-1 lg:grid-cols-[minmax(0,1fr)_21rem] 2xl:grid-cols-[minmax(0,1fr)_26rem]";

function Trading({ desk }: { desk: Desk }): ReactNode {
  const { name, account } = desk;
  if (!desk.figures) return <AccountWithheld />;
  if (!account) return null;
  return (
    <>
      <Figures desk={desk} account={account} />
      <div className={`${COLUMNS} gap-5`}>
        <NavChart desk={name} />
        <LimitsCard limits={account.limits} policy={desk.policyVersion} />
        <div className="flex flex-col gap-5">
          <Card className="flex-1">
            <CardHeader title="Positions">
              <Link href={`/desks/${name}?tab=orders`} className="link text-xs">
                {formatCount(account.openOrders, "open order")}
              </Link>
            </CardHeader>
            <PositionsTable desk={name} positions={account.positions} />
          </Card>
          <LatestDecisions desk={name} />
        </div>
        <ActivityCard desk={name} />
      </div>
    </>
  );
}

function DeskOverview({ name }: { name: string }): ReactNode {
  const query = useDeskDetail(name);
  return (
    <>
      <Card className="overflow-hidden">
        <div className={COLUMNS}>
          <Verdict />
          {query.data?.figures && <SinceLastLook desk={name} />}
        </div>
        {query.data && <DeskFacts desk={query.data} />}
      </Card>
      <Loaded query={query}>
        {(desk) => (
          <>
            <Filling desk={desk} />
            <BacktestRun desk={desk} />
            <Trading desk={desk} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function OverviewScreen(): ReactNode {
  const { name } = useDesk();
  return (
    <>
      <PageHeader title="Overview">
        <SimulatedBadge />
        <DeskPicker />
      </PageHeader>
      <FirstRunGuide />
      {/* With no name, the first desk is being made. */}
      {name === undefined ? <LoadingState /> : <DeskOverview key={name} name={name} />}
    </>
  );
}

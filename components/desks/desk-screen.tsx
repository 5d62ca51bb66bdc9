"use client";

import { LayoutDashboard, Workflow } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { ArchiveDialog } from "./archive-dialog";
import { BacktestResult } from "./backtest-result";
import { BacktestRun } from "./backtest-run";
import { ClockCard } from "./clock-card";
import { type Account, type Desk, useDeskDetail } from "./desk";
import { AccountWithheld, Filling } from "./desk-state";
import { Figures } from "./figures";
import { FillsTable, OrdersTable, ProfitTable } from "./ledger-tables";
import { Lessons } from "./lessons";
import { LiveCard } from "./live-card";
import { ModeCard } from "./mode-card";
import { NavChart } from "./nav-chart";
import { PositionsTable } from "./positions-table";
import { Setup } from "./setup";
import { SimulatedBadge } from "./simulated-badge";
import { StatusBadge } from "./status-badge";

function Books({ desk, account }: { desk: Desk; account: Account }): ReactNode {
  const { name, kind, status } = desk;
  const inCard = (content: ReactNode): ReactNode => <Card>{content}</Card>;
  return (
    <>
      {kind === "backtest" && status === "finished" ? (
        <BacktestResult desk={desk} />
      ) : (
        <Figures desk={desk} account={account} />
      )}
      {/* A paper desk's chart is on the overview, which leaves its lists in sight here. */}
      {(kind === "backtest" || status === "finished") && <NavChart desk={name} />}
      <Tabs
        label="The desk's books"
        tabs={[
          {
            id: "positions",
            label: "Positions",
            content: inCard(<PositionsTable desk={name} positions={account.positions} />),
          },
          { id: "orders", label: "Orders", content: inCard(<OrdersTable desk={name} />) },
          { id: "fills", label: "Fills", content: inCard(<FillsTable desk={name} />) },
          { id: "profit", label: "Profit", content: inCard(<ProfitTable desk={name} />) },
          { id: "lessons", label: "Lessons", content: <Lessons lessons={account.lessons} /> },
          { id: "setup", label: "Setup", content: <Setup desk={desk} /> },
        ]}
      />
    </>
  );
}

function DeskPage({ desk }: { desk: Desk }): ReactNode {
  const { name, kind, status, archived, clock, account, figures } = desk;
  return (
    <>
      <PageHeader
        title={<span className="break-all">{name}</span>}
        description={
          <span className="flex flex-wrap gap-1.5">
            <StatusBadge desk={desk} />
            <SimulatedBadge desk={name} />
          </span>
        }
      >
        <Button asChild>
          <Link href={`/?desk=${name}`}>
            <LayoutDashboard /> Overview
          </Link>
        </Button>
        <Button asChild>
          <Link href={`/decisions?desk=${name}`}>
            <Workflow /> Decisions
          </Link>
        </Button>
        {useCan("desk.manage") && !archived && <ArchiveDialog desk={name} />}
      </PageHeader>
      <Filling desk={desk} />
      <BacktestRun desk={desk} />
      {kind === "paper" && status !== "finished" && clock && (
        <div className="grid grid-cols-1 gap-5 lg:grid-cols-2">
          {desk.live ? <LiveCard desk={desk} feed={desk.live} /> : <ClockCard desk={desk} clock={clock} />}
          <ModeCard desk={desk} />
        </div>
      )}
      {!figures && <AccountWithheld />}
      {account && <Books desk={desk} account={account} />}
    </>
  );
}

export function DeskScreen({ name }: { name: string }): ReactNode {
  return <Loaded query={useDeskDetail(name)}>{(desk) => <DeskPage desk={desk} />}</Loaded>;
}

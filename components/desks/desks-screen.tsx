"use client";

import { History, Landmark } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Steady } from "@/components/live/steady";
import { useCan } from "@/components/shell/person";
import { Card, CardHeader } from "@/components/ui/card";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { formatDate, formatMoney } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { brokerTitle } from "@/server/trading/connectors/services";
import { MODES } from "./desk";
import { useDesk } from "./desk-picker";
import { Gain } from "./gain";
import type { DeskListing } from "./listing";
import { DESK_GROUPS } from "./listing";
import { LiveBadge } from "./live-badge";
import { NewBacktestDialog } from "./new-backtest-dialog";
import { NewDeskDialog } from "./new-desk-dialog";
import { NewLiveDeskDialog } from "./new-live-desk-dialog";
import { describeMarket, MarketBadge } from "./simulated-badge";
import { StatusBadge } from "./status-badge";

function DeskName({ name, simulated, live }: DeskListing): ReactNode {
  return (
    <>
      <Link href={`/desks/${name}`} title={name} className="link font-medium">
        {name}
      </Link>
      <span className="block whitespace-normal text-faint text-xs lg:hidden">
        {simulated ? describeMarket(simulated.edge) : live && brokerTitle(live)}
      </span>
    </>
  );
}

const COLUMNS: Column<DeskListing>[] = [
  { label: "Desk", className: "truncate", cell: DeskName },
  { label: "State", layout: "w-28 sm:w-32", cell: (desk) => <StatusBadge desk={desk} /> },
  {
    label: "Market",
    layout: "w-56 max-lg:hidden",
    className: "text-muted",
    cell: ({ simulated, live }) =>
      simulated ? <MarketBadge {...simulated} /> : live ? <LiveBadge feed={live} /> : "Your own prices",
  },
  {
    label: "Mode",
    layout: "w-28 max-xl:hidden",
    className: "text-muted",
    cell: ({ kind, mode }) => (kind === "paper" ? MODES[mode].label : "Backtest"),
  },
  {
    label: "Trading day",
    layout: "w-28 max-xl:hidden",
    className: "text-muted",
    cell: ({ date }) => (date ? formatDate(date) : "Not begun"),
  },
  {
    label: "NAV",
    numeric: true,
    layout: "w-32 max-sm:hidden",
    cell: ({ figures }) => (figures ? formatMoney(figures.nav) : "Withheld"),
  },
  {
    label: "Return",
    numeric: true,
    layout: "w-20 sm:w-24",
    cell: ({ figures }) => figures && <Gain share={figures.return} />,
  },
  {
    label: "Buy and hold",
    numeric: true,
    layout: "w-28 max-xl:hidden",
    cell: ({ figures }) => figures && <Gain share={figures.buyAndHold} className="text-muted" />,
  },
];

/** Fixed columns, so that the page's tables line up. */
function DeskTable({ desks }: { desks: DeskListing[] }): ReactNode {
  return <DataTable rows={desks} keyOf={({ name }) => name} columns={COLUMNS} className="table-fixed" />;
}

function Lists({ desks }: { desks: DeskListing[] }): ReactNode {
  const paper = desks.filter(DESK_GROUPS["Paper desks"]);
  const live = desks.filter(DESK_GROUPS["Live desks"]);
  const backtests = desks.filter(DESK_GROUPS.Backtests).reverse();
  const archived = desks.filter(DESK_GROUPS.Archived).reverse();
  return (
    <>
      {live.length > 0 && (
        <Card aria-label="Live desks">
          <CardHeader title="Live desks" description="They trade on the wall clock, at prices from an outside feed." />
          <DeskTable desks={live} />
        </Card>
      )}
      <Card aria-label="Paper desks">
        <CardHeader
          title="Paper desks"
          description="They trade on as their clocks run, and people answer their requests."
        />
        {paper.length > 0 ? <DeskTable desks={paper} /> : <EmptyState icon={Landmark} title="No paper desk is open" />}
      </Card>
      <Card aria-label="Backtests">
        <CardHeader
          title="Backtests"
          description="Replays through the same gates, in which a stand-in answers. They are no evidence of profit."
        />
        {backtests.length > 0 ? (
          <DeskTable desks={backtests} />
        ) : (
          <EmptyState
            icon={History}
            title="No backtests yet"
            description="Replay a simulated market, or a folder of your own data."
          />
        )}
      </Card>
      {archived.length > 0 && (
        <Card aria-label="Archived">
          <CardHeader title="Archived" description="Their records stay, and can still be read and verified." />
          <DeskTable desks={archived} />
        </Card>
      )}
    </>
  );
}

export function DesksScreen(): ReactNode {
  const { desks } = useDesk();
  return (
    <>
      <PageHeader title="Desks" description="Each desk is one account, with its own agents, clock and record.">
        {useCan("operate") && <NewBacktestDialog />}
        {useCan("desk.manage") && <NewLiveDeskDialog />}
        {useCan("desk.manage") && <NewDeskDialog />}
      </PageHeader>
      <Steady data={desks} className="grid gap-5">
        {(shown) => <Lists desks={shown} />}
      </Steady>
    </>
  );
}

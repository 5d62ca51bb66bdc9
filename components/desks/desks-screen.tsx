"use client";

import { History, Landmark } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Steady } from "@/components/live/steady";
import { useCan } from "@/components/shell/person";
import { Card, CardHeader } from "@/components/ui/card";
import { formatDate, formatMoney } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { brokerTitle } from "@/server/trading/connectors/services";
import { MODES } from "./desk";
import { useDesk } from "./desk-picker";
import { Gain } from "./gain";
import type { DeskListing } from "./listing";
import { LiveBadge } from "./live-badge";
import { NewBacktestDialog } from "./new-backtest-dialog";
import { NewDeskDialog } from "./new-desk-dialog";
import { NewLiveDeskDialog } from "./new-live-desk-dialog";
import { describeMarket, MarketBadge } from "./simulated-badge";
import { StatusBadge } from "./status-badge";

function DeskRow({ desk }: { desk: DeskListing }): ReactNode {
  const { name, kind, mode, date, figures, simulated, live } = desk;
  return (
    <Row>
      <Cell className="truncate">
        <Link href={`/desks/${name}`} title={name} className="link font-medium">
          {name}
        </Link>
        {simulated && (
          <span className="block whitespace-normal text-faint text-xs lg:hidden">{describeMarket(simulated.edge)}</span>
        )}
        {live && <span className="block whitespace-normal text-faint text-xs lg:hidden">{brokerTitle(live)}</span>}
      </Cell>
      <Cell>
        <StatusBadge desk={desk} />
      </Cell>
      <Cell className="text-muted max-lg:hidden">
        {simulated ? <MarketBadge {...simulated} /> : live ? <LiveBadge feed={live} /> : "Your own prices"}
      </Cell>
      <Cell className="text-muted max-xl:hidden">{kind === "paper" ? MODES[mode].label : "Backtest"}</Cell>
      <Cell className="text-muted max-xl:hidden">{date ? formatDate(date) : "Not begun"}</Cell>
      <Cell numeric className="max-sm:hidden">
        {figures ? formatMoney(figures.nav) : "Withheld"}
      </Cell>
      <Cell numeric>{figures && <Gain share={figures.return} />}</Cell>
      <Cell numeric className="max-xl:hidden">
        {figures && <Gain share={figures.buyAndHold} className="text-muted" />}
      </Cell>
    </Row>
  );
}

/** Fixed columns, so that the page's tables line up. */
function DeskTable({ desks }: { desks: DeskListing[] }): ReactNode {
  return (
    <Table className="table-fixed">
      <thead>
        <tr>
          <HeadCell>Desk</HeadCell>
          <HeadCell className="w-28 sm:w-32">State</HeadCell>
          <HeadCell className="w-56 max-lg:hidden">Market</HeadCell>
          <HeadCell className="w-28 max-xl:hidden">Mode</HeadCell>
          <HeadCell className="w-28 max-xl:hidden">Trading day</HeadCell>
          <HeadCell numeric className="w-32 max-sm:hidden">
            NAV
          </HeadCell>
          <HeadCell numeric className="w-20 sm:w-24">
            Return
          </HeadCell>
          <HeadCell numeric className="w-28 max-xl:hidden">
            Buy and hold
          </HeadCell>
        </tr>
      </thead>
      <tbody>
        {desks.map((desk) => (
          <DeskRow key={desk.name} desk={desk} />
        ))}
      </tbody>
    </Table>
  );
}

function Lists({ desks }: { desks: DeskListing[] }): ReactNode {
  const paper = desks.filter(({ kind, archived, live }) => kind === "paper" && !archived && !live);
  const live = desks.filter((desk) => desk.live && !desk.archived);
  const backtests = desks.filter(({ kind, archived }) => kind === "backtest" && !archived).reverse();
  const archived = desks.filter((desk) => desk.archived).reverse();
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

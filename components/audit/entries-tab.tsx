"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Lock, RefreshCw, SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { formatLabel, formatNumber } from "@/components/ui/format";
import { ShowOlder } from "@/components/ui/show-older";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { EntryRow } from "@/server/observability/audit/rows";
import { EntryDialog } from "./entry-dialog";
import { EntryFilters } from "./entry-filters";
import { logLabel } from "./log-name";
import { useAuditAddress } from "./use-audit-address";

export function EntriesTab({ log }: { log: string }): ReactNode {
  const [{ log: _, entry, ...filters }, setAddress] = useAuditAddress();
  const given = Object.fromEntries(Object.entries(filters).filter(([, value]) => value));
  const entries = useInfiniteQuery(
    useTRPC().audit.entries.infiniteQueryOptions({ log, ...given }, { getNextPageParam: (page) => page.next }),
  );
  return (
    <Card>
      <CardHeader
        title={`Entries of ${logLabel(log)}`}
        description="Newest first. Open an entry by its number to see its proof."
      >
        <Button variant="ghost" size="sm" disabled={entries.isRefetching} onClick={() => entries.refetch()}>
          <RefreshCw /> Refresh
        </Button>
      </CardHeader>
      <EntryFilters log={log} />
      <Loaded query={entries}>
        {({ pages }) => {
          const rows = pages.flatMap((page) => page.rows);
          if (rows.length > 0) return <EntryTable rows={rows} onOpen={(index) => setAddress({ entry: index })} />;
          if (Object.keys(given).length === 0) return <EmptyState title="Nothing has been recorded yet" />;
          return (
            <EmptyState
              icon={SearchX}
              title={entries.hasNextPage ? "None of the newer entries matches" : "No entry matches"}
            />
          );
        }}
      </Loaded>
      <ShowOlder query={entries} />
      {entry !== null && <EntryDialog log={log} index={entry} onClose={() => setAddress({ entry: null })} />}
    </Card>
  );
}

function EntryTable({ rows, onOpen }: { rows: EntryRow[]; onOpen: (index: number) => void }): ReactNode {
  const isDesk = rows.some(({ event }) => event);
  return (
    <Table aria-label="Entries">
      <thead>
        <tr>
          <HeadCell numeric className="w-px">
            Entry
          </HeadCell>
          <HeadCell className="max-md:hidden">{isDesk ? "Desk time" : "Time"}</HeadCell>
          <HeadCell className="max-md:hidden">Kind</HeadCell>
          <HeadCell>What happened</HeadCell>
          <HeadCell className="max-lg:hidden">By</HeadCell>
          {isDesk && <HeadCell className="max-md:hidden">Decision</HeadCell>}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ index, deskTime, recordedAt, kind, subject, title, detail, withheld, actor, decision }) => {
          const time = deskTime ?? recordedAt;
          return (
            <Row key={index} className="align-baseline">
              <Cell numeric>
                <button type="button" className="link" aria-label={`Open entry ${index}`} onClick={() => onOpen(index)}>
                  {formatNumber(index)}
                </button>
              </Cell>
              <Cell className="text-muted max-md:hidden">{time && <Time value={time} />}</Cell>
              <Cell className="max-md:hidden">
                <Badge>{formatLabel(kind)}</Badge>
              </Cell>
              <Cell className="w-full whitespace-normal [overflow-wrap:anywhere]">
                {withheld && <Lock className="mr-1.5 inline size-3.5 align-[-2px] text-faint" />}
                {subject && !title.includes(subject) && <span className="mr-2 font-medium">{subject}</span>}
                <span className={withheld ? "text-muted" : undefined}>{title}</span>
                {detail && <span className="ml-2 text-muted">{detail}</span>}
                <span className="block text-faint text-xs md:hidden">
                  {formatLabel(kind)} · {actor} · {time && <Time value={time} />}
                </span>
              </Cell>
              <Cell className="text-muted max-lg:hidden">{actor}</Cell>
              {isDesk && (
                <Cell className="max-md:hidden">
                  {decision && (
                    <Link href={`/decisions/${decision}`} prefetch={false} className="link">
                      {decision}
                    </Link>
                  )}
                </Cell>
              )}
            </Row>
          );
        })}
      </tbody>
    </Table>
  );
}

"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Lock, RefreshCw, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { formatLabel, formatNumber } from "@/components/ui/format";
import { ShowOlder } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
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

function EntryTime({ deskTime, recordedAt }: EntryRow): ReactNode {
  const time = deskTime ?? recordedAt;
  return time && <Time value={time} />;
}

function WhatHappened(entry: EntryRow): ReactNode {
  const { kind, subject, title, detail, withheld, actor } = entry;
  return (
    <>
      {withheld && <Lock className="mr-1.5 inline size-3.5 align-[-2px] text-faint" />}
      {subject && !title.includes(subject) && <span className="mr-2 font-medium">{subject}</span>}
      <span className={withheld ? "text-muted" : undefined}>{title}</span>
      {detail && <span className="ml-2 text-muted">{detail}</span>}
      <span className="block text-faint text-xs md:hidden">
        {formatLabel(kind)} · {actor} · <EntryTime {...entry} />
      </span>
    </>
  );
}

function EntryTable({ rows, onOpen }: { rows: EntryRow[]; onOpen: (index: number) => void }): ReactNode {
  const isDesk = rows.some(({ event }) => event);
  return (
    <DataTable
      label="Entries"
      rows={rows}
      keyOf={({ index }) => index}
      className="[&_td]:align-baseline"
      columns={[
        {
          label: "Entry",
          numeric: true,
          layout: "w-px",
          cell: ({ index }) => (
            <button
              type="button"
              className="link"
              aria-label={`Open entry ${formatNumber(index)}`}
              onClick={() => onOpen(index)}
            >
              {formatNumber(index)}
            </button>
          ),
        },
        { label: isDesk ? "Desk time" : "Time", layout: "max-md:hidden", className: "text-muted", cell: EntryTime },
        { label: "Kind", layout: "max-md:hidden", cell: ({ kind }) => <Badge>{formatLabel(kind)}</Badge> },
        { label: "What happened", className: "wrap-anywhere w-full whitespace-normal", cell: WhatHappened },
        { label: "By", layout: "max-lg:hidden", className: "text-muted", cell: ({ actor }) => actor },
        isDesk && {
          label: "Decision",
          layout: "max-md:hidden",
          cell: ({ decision }) => decision && <DecisionLink id={decision} />,
        },
      ]}
    />
  );
}

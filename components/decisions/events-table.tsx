"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatPercent } from "@/components/ui/format";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { STAGES } from "@/server/observability/graph/labels";
import type { EventNode } from "@/server/observability/graph/nodes";
import { EventTitle, whoOf } from "./event-words";

interface EventsTableProps {
  events: EventNode[];
  selected: number | null;
  onSelect(seq: number): void;
}

/** The side panel, which takes the room, shows these too. */
const IF_ROOM = "@max-4xl:hidden";

function reveal(row: HTMLTableRowElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

export function EventsTable({ events, selected, onSelect }: EventsTableProps): ReactNode {
  return (
    <Table aria-label="Events">
      <thead>
        <tr>
          <HeadCell>Event</HeadCell>
          <HeadCell>Stage</HeadCell>
          <HeadCell>Who</HeadCell>
          <HeadCell className="w-full">What</HeadCell>
          <HeadCell numeric>Sure</HeadCell>
          <HeadCell className={IF_ROOM}>Caused by</HeadCell>
          <HeadCell numeric className={IF_ROOM}>
            Desk's time
          </HeadCell>
        </tr>
      </thead>
      <tbody>
        {events.map((event) => (
          <Row
            key={event.seq}
            ref={event.seq === selected ? reveal : undefined}
            className={cn("relative scroll-my-16", event.seq === selected && "bg-accent-soft hover:bg-accent-soft")}
          >
            <Cell>
              <button
                type="button"
                aria-pressed={event.seq === selected}
                onClick={() => onSelect(event.seq)}
                className="link after:absolute after:inset-0"
              >
                {event.seq}
              </button>
            </Cell>
            <Cell className="text-muted">{STAGES[event.stage]}</Cell>
            <Cell>{whoOf(event)}</Cell>
            <Cell className="min-w-64 max-w-0">
              <span className="flex items-center gap-2">
                <EventTitle event={event} />
                {event.hypothetical && <Badge tone="accent">Hypothetical</Badge>}
                <span className="truncate text-muted">{event.summary}</span>
              </span>
            </Cell>
            <Cell numeric>{event.confidence !== null && formatPercent(event.confidence, { digits: 0 })}</Cell>
            <Cell className={cn(IF_ROOM, "max-w-36 truncate text-muted")}>{event.causedBy.join(", ")}</Cell>
            <Cell numeric className={cn(IF_ROOM, "text-muted")}>
              <Time value={event.time} />
            </Cell>
          </Row>
        ))}
      </tbody>
    </Table>
  );
}

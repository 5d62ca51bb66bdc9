"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { DataTable } from "@/components/ui/data-table";
import { formatShare } from "@/components/ui/format";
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
    <DataTable
      label="Events"
      rows={events}
      keyOf={({ seq }) => seq}
      rowProps={({ seq }) =>
        seq === selected ? { ref: reveal, className: "scroll-my-16 bg-accent-soft hover:bg-accent-soft" } : {}
      }
      columns={[
        {
          label: "Event",
          cell: ({ seq }) => (
            <button
              type="button"
              aria-pressed={seq === selected}
              onClick={() => onSelect(seq)}
              className="link after:absolute after:inset-0"
            >
              {seq}
            </button>
          ),
        },
        { label: "Stage", layout: "@max-xl:hidden", className: "text-muted", cell: ({ stage }) => STAGES[stage] },
        { label: "Who", cell: whoOf },
        {
          label: "What",
          layout: "w-full",
          className: "min-w-44 max-w-0",
          cell: (event) => (
            <span className="flex items-center gap-2">
              <EventTitle event={event} />
              {event.hypothetical && <Badge tone="accent">Hypothetical</Badge>}
              <span className="truncate text-muted">{event.summary}</span>
            </span>
          ),
        },
        { label: "Sure", numeric: true, cell: ({ confidence }) => confidence !== null && formatShare(confidence) },
        {
          label: "Caused by",
          layout: IF_ROOM,
          className: "max-w-36 truncate text-muted",
          cell: ({ causedBy }) => causedBy.join(", "),
        },
        {
          label: "Desk's time",
          numeric: true,
          layout: IF_ROOM,
          className: "text-muted",
          cell: ({ time }) => <Time value={time} />,
        },
      ]}
    />
  );
}

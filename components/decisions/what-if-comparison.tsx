import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import type { Label } from "@/server/observability/graph/labels";
import type { EventNode } from "@/server/observability/graph/nodes";
import type { WhatIf } from "@/server/observability/replay/what-if";
import { EventTitle, whoOf } from "./event-words";

function Words({ event }: { event: EventNode }): ReactNode {
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <EventTitle event={event} />
      <span className="text-muted text-xs">{event.summary}</span>
    </span>
  );
}

/** The record beside the hypothetical events that take its place. */
export function Comparison({ recorded, whatIf: { ending, steps } }: { recorded: Label; whatIf: WhatIf }): ReactNode {
  return (
    <Table
      aria-label="Recorded and hypothetical"
      className="min-w-xl table-fixed [&_td]:whitespace-normal [&_td]:py-1.5"
    >
      <thead>
        <tr>
          <HeadCell className="w-28">Who</HeadCell>
          <HeadCell>
            Recorded{" "}
            <Badge tone={recorded.tone} className="ml-1.5 align-middle">
              {recorded.label}
            </Badge>
          </HeadCell>
          <HeadCell className="border-accent border-l border-dashed">
            Hypothetical{" "}
            <Badge tone={ending.tone} className="ml-1.5 align-middle">
              {ending.label}
            </Badge>
          </HeadCell>
        </tr>
      </thead>
      <tbody>
        {steps.map(({ recorded: was, hypothetical: is, failed }) => {
          const isChanged = was.title !== is.title || was.summary !== is.summary;
          return (
            <tr key={was.seq} className="border-t align-top">
              <Cell className="text-muted">{whoOf(was)}</Cell>
              <Cell>
                <Words event={was} />
              </Cell>
              <Cell
                className={cn("border-l border-l-accent [border-left-style:dashed]", isChanged && "bg-accent-soft")}
              >
                {isChanged ? <Words event={is} /> : <span className="text-faint">The same</span>}
                {isChanged && (
                  <span className="block text-muted text-xs">{failed.map(({ message }) => message).join(" ")}</span>
                )}
              </Cell>
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}

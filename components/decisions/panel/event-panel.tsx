"use client";

import { Link2, Lock, X } from "lucide-react";
import type { ReactNode } from "react";
import { EventTitle, whoOf } from "@/components/decisions/event-words";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-field";
import { formatShare } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { Segments } from "@/components/ui/segments";
import { EmptyState } from "@/components/ui/states";
import type { EventNode } from "@/server/observability/graph/nodes";
import { Evidence } from "./evidence";
import { TraceForward } from "./trace";

const MAX_CAUSES = 20;
const PANES = { evidence: "Evidence", trace: "Trace forward" };

interface EventPanelProps {
  event: EventNode;
  events: EventNode[];
  isTracing: boolean;
  onTrace(isTracing: boolean): void;
  onSelect(seq: number | null): void;
}

function Causes({ event, events, onSelect }: Pick<EventPanelProps, "event" | "events" | "onSelect">): ReactNode {
  const causes = events.filter(({ seq }) => event.causedBy.includes(seq)).slice(0, MAX_CAUSES);
  if (event.causedBy.length === 0) return null;
  return (
    <Section title="Caused by">
      <ul className="grid gap-1 text-xs">
        {causes.map((cause) => (
          <li key={cause.seq}>
            <button type="button" className="link text-left" onClick={() => onSelect(cause.seq)}>
              {whoOf(cause)}: {cause.title}
            </button>
          </li>
        ))}
        {event.causedBy.length > causes.length && (
          <li className="text-faint">{event.causedBy.length - causes.length} more are not listed.</li>
        )}
      </ul>
    </Section>
  );
}

export function EventPanel({ event, events, isTracing, onTrace, onSelect }: EventPanelProps): ReactNode {
  const { id, summary, confidence, hypothetical, placeholder } = event;
  return (
    <>
      <header className="grid gap-1 border-b px-4 pt-2 pb-3">
        <div className="-mr-2 flex items-center text-faint text-xs">
          <span className="mr-auto truncate">
            {whoOf(event)} · {id}
            {confidence !== null && ` · ${formatShare(confidence)} sure`}
          </span>
          <Button
            variant="ghost"
            size="icon"
            aria-label="Copy link"
            onClick={() => copyText(`${location.origin}/decisions/${id}`)}
          >
            <Link2 />
          </Button>
          <Button variant="ghost" size="icon" aria-label="Close" onClick={() => onSelect(null)}>
            <X />
          </Button>
        </div>
        <h2 className="-mt-1 flex flex-wrap items-center gap-2 text-base">
          <EventTitle event={event} />
          {hypothetical && <Badge tone="accent">Hypothetical</Badge>}
        </h2>
        {summary && <p className="line-clamp-6 break-words text-muted">{summary}</p>}
      </header>
      <div className="grid min-h-0 grid-cols-1 content-start gap-4 overflow-y-auto p-4 pt-3">
        {placeholder === "restricted" ? (
          <EmptyState
            icon={Lock}
            title="Above your clearance"
            description="The server sent only its place in the graph. An admin can raise your clearance."
          />
        ) : (
          <>
            <div>
              <Segments
                label="Pane"
                options={PANES}
                value={isTracing ? "trace" : "evidence"}
                onChange={(pane) => onTrace(pane === "trace")}
              />
            </div>
            {isTracing ? (
              <TraceForward key={id} id={id} />
            ) : (
              <Evidence id={id} causes={<Causes event={event} events={events} onSelect={onSelect} />} />
            )}
          </>
        )}
      </div>
    </>
  );
}

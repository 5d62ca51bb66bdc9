"use client";

import { BaseEdge, type Edge, type EdgeProps, type Node, type NodeProps } from "@xyflow/react";
import { ChevronsDownUp, ChevronsUpDown } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { ARROW, Handles } from "@/components/charts/flow";
import { EventMark, whoOf } from "@/components/decisions/event-words";
import { cn } from "@/components/ui/cn";
import { formatCount, formatShare } from "@/components/ui/format";
import { type EventTone, STAGES, type Stage } from "@/server/observability/graph/labels";
import type { EventNode } from "@/server/observability/graph/nodes";
import { required } from "@/server/platform/errors";
import type { PlacedBox } from "./layout";

export interface Focus {
  selected: number | null;
  /** The selected event's ancestry, or its descendants while they are traced. */
  line: ReadonlySet<number> | null;
  select(seq: number): void;
  toggle(group: string): void;
}

/** Kept out of the nodes' data, so that a selection does not make React Flow measure them again. */
export const FocusContext = createContext<Focus | null>(null);

const useFocus = (): Focus => required(use(FocusContext), "graph's focus");

const CARD_TONES: Record<EventTone, string> = {
  neutral: "border-line-strong bg-raised",
  info: "border-line-strong bg-raised",
  positive: "border-line-strong bg-raised [&_b]:text-positive",
  warning: "border-warning bg-warning-soft [&_b]:text-warning",
  negative: "border-negative bg-negative-soft [&_b]:text-negative",
};

const CARD = "flex size-full flex-col overflow-hidden rounded-md border px-2 py-1.5 text-left shadow-xs";
const SMALL = "text-[11px] leading-3.5";

function isOnLine({ line }: Focus, events: readonly EventNode[]): boolean {
  return events.some(({ seq }) => line?.has(seq));
}

/** Off the line a box recedes, and further if it had not yet happened. */
function emphasisOf(focus: Focus, { events, kind }: PlacedBox): string {
  const { selected, line } = focus;
  if (selected === null || !line || kind === "unfolded") return "";
  if (events.some(({ seq }) => seq === selected)) return "ring-2 ring-accent";
  if (isOnLine(focus, events)) return "";
  return events.every(({ seq }) => seq > selected) ? "opacity-35 hover:opacity-100" : "opacity-60 hover:opacity-100";
}

function EventCard({ box, event }: { box: PlacedBox; event: EventNode }): ReactNode {
  const focus = useFocus();
  const { seq, title, summary, tone, confidence, hypothetical, placeholder } = event;
  return (
    <button
      type="button"
      aria-pressed={focus.selected === seq}
      title={summary ? `${title}. ${summary}` : title}
      onClick={() => focus.select(seq)}
      className={cn(
        CARD,
        "transition-opacity",
        CARD_TONES[tone],
        hypothetical && "border-accent border-dashed bg-surface shadow-none",
        placeholder === "restricted" && "bg-subtle shadow-none [&_b]:text-muted",
        emphasisOf(focus, box),
      )}
    >
      <span className={cn(SMALL, "flex w-full justify-between gap-1 text-faint")}>
        <span className="truncate">{whoOf(event)}</span>
        {hypothetical && <span className="text-accent">hypothetical</span>}
        {confidence !== null && <span className="shrink-0">{formatShare(confidence)} sure</span>}
      </span>
      <b className="flex w-full items-center gap-1 font-semibold text-xs leading-5">
        <EventMark event={event} />
        <span className="truncate">{title}</span>
      </b>
      <span className={cn(SMALL, "line-clamp-1 break-words text-muted")} style={{ WebkitLineClamp: box.lines }}>
        {summary}
      </span>
    </button>
  );
}

function GroupButton({ box, first }: { box: PlacedBox; first: EventNode }): ReactNode {
  const focus = useFocus();
  const { kind, events } = box;
  const what = formatCount(
    events.length,
    first.minor ? "routine step" : first.type ? "similar event" : "restricted event",
  );
  const Icon = kind === "unfolded" ? ChevronsDownUp : ChevronsUpDown;
  const pill =
    "flex size-full items-center justify-center gap-1 rounded-full border bg-surface text-faint hover:text-ink";
  const stack =
    "border-line-strong bg-raised shadow-[0_3px_0_-1px_var(--color-raised),0_4px_0_-1px_var(--color-line-strong)]";
  return (
    <button
      type="button"
      aria-expanded={kind === "unfolded"}
      onClick={() => focus.toggle(box.id)}
      className={cn(kind === "similar" ? [CARD, stack] : pill, SMALL, "transition-opacity", emphasisOf(focus, box))}
    >
      {kind === "similar" ? (
        <>
          <span className="flex w-full justify-between text-faint">
            {whoOf(first)}
            <Icon className="size-3" />
          </span>
          <b className="flex w-full items-center gap-1 whitespace-nowrap font-semibold text-xs leading-5">
            {first.placeholder && <EventMark event={first} />}
            {first.type ? what : `${events.length} restricted`}
          </b>
          <span className="w-full truncate text-muted">
            {first.type ? `${first.title}, …` : "Above your clearance"}
          </span>
        </>
      ) : (
        <>
          <Icon className="size-3" />
          {what}
        </>
      )}
    </button>
  );
}

function BoxNode({ data: { box } }: NodeProps<Node<{ box: PlacedBox }>>): ReactNode {
  const first = required(box.events[0], "event of a box");
  return (
    <>
      <Handles />
      {box.kind === "event" ? <EventCard box={box} event={first} /> : <GroupButton box={box} first={first} />}
    </>
  );
}

function StageNode({ data: { stage } }: NodeProps<Node<{ stage: Stage }>>): ReactNode {
  return <p className="pt-1 font-semibold text-[11px] text-faint uppercase tracking-wider">{STAGES[stage]}</p>;
}

function FrameNode(): ReactNode {
  return <div className="size-full rounded-[10px] bg-line" />;
}

function CauseEdge({ data }: EdgeProps<Edge<{ path: string; from: PlacedBox; to: PlacedBox }>>): ReactNode {
  const focus = useFocus();
  const { path, from, to } = required(data, "route of an edge");
  const isLit = isOnLine(focus, from.events) && isOnLine(focus, to.events);
  return (
    <BaseEdge
      path={path}
      interactionWidth={0}
      markerEnd={ARROW}
      style={{
        stroke: isLit ? "var(--color-accent)" : "var(--color-chart-neutral)",
        strokeWidth: isLit ? 1.5 : 1,
        strokeDasharray: to.events[0]?.hypothetical ? "3 3" : undefined,
        opacity: focus.line && !isLit ? 0.3 : 1,
      }}
    />
  );
}

export const NODE_TYPES = { box: BoxNode, stage: StageNode, frame: FrameNode };
export const EDGE_TYPES = { cause: CauseEdge };

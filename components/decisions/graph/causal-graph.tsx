"use client";

import type { Rect } from "@/components/charts/flow";
import { ArrowMarker, placedAt, READ_ONLY } from "@/components/charts/flow";
import { useSize } from "@/components/charts/use-size";
import "@xyflow/react/base.css";
import { type Edge, type Node, Panel, ReactFlow, useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import type { EventNode } from "@/server/observability/graph/nodes";
import { EDGE_TYPES, type Focus, FocusContext, NODE_TYPES } from "./elements";
import { fold, lineOf } from "./fold";
import { type Layout, layOut, revealing, surroundingsOf } from "./layout";

const MAX_CANVAS_HEIGHT = 1_600;
const HOME = { x: 0, y: 0, zoom: 1 };
const PAN = { duration: 200 };

function flowOf({ stages, frames, boxes, edges }: Layout): { nodes: Node[]; edges: Edge[] } {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  return {
    nodes: [
      ...stages.map(({ stage, ...rect }) => ({ id: stage, type: "stage", data: { stage }, ...placedAt(rect) })),
      ...frames.map((rect) => ({ id: `${rect.x} ${rect.y}`, type: "frame", data: {}, zIndex: -1, ...placedAt(rect) })),
      ...boxes.map((box) => ({
        id: box.id,
        type: "box",
        data: { box },
        style: { pointerEvents: "all" as const },
        ...placedAt(box),
      })),
    ],
    edges: edges.map(({ from, to, path }) => ({
      id: `${from} ${to}`,
      type: "cause",
      source: from,
      target: to,
      data: { path, from: byId.get(from), to: byId.get(to) },
    })),
  };
}

/** Keeps the selected box in sight, and goes back to the opening view when nothing is selected. */
function Camera({ target, width, height }: { target: Rect | undefined; width: number; height: number }): ReactNode {
  const { getViewport, setViewport, zoomIn, zoomOut, fitView } = useReactFlow();
  useEffect(() => {
    const from = { ...getViewport(), ...(getViewport().zoom === 1 && { x: 0 }) };
    void setViewport(target ? revealing(target, from, { width, height }) : HOME, PAN);
  }, [target, width, height, getViewport, setViewport]);
  const controls = [
    { label: "Zoom out", icon: Minus, act: () => zoomOut(PAN) },
    { label: "Zoom in", icon: Plus, act: () => zoomIn(PAN) },
    { label: "Fit to view", icon: Maximize, act: () => fitView({ ...PAN, maxZoom: 1, padding: 0.02 }) },
  ];
  return (
    <Panel position="bottom-left" className="m-3 flex rounded-md border bg-surface">
      {controls.map(({ label, icon: Icon, act }) => (
        <Button key={label} variant="ghost" size="icon" className="size-7" aria-label={label} onClick={act}>
          <Icon />
        </Button>
      ))}
    </Panel>
  );
}

interface CausalGraphProps {
  events: EventNode[];
  selected: number | null;
  direction: "back" | "forward";
  /** How much of the canvas's right side a panel covers, in pixels. */
  covered: number;
  onSelect(seq: number): void;
}

export function CausalGraph({ events, selected, direction, covered, onSelect }: CausalGraphProps): ReactNode {
  const [measure, size] = useSize();
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());

  const layout = useMemo(() => layOut(fold(events, unfolded), size.width), [events, unfolded, size.width]);
  const flow = useMemo(() => flowOf(layout), [layout]);
  const focus: Focus = {
    selected,
    line: selected === null ? null : lineOf(events, selected, direction),
    select: onSelect,
    toggle: (group) =>
      setUnfolded(new Set(unfolded.has(group) ? [...unfolded].filter((id) => id !== group) : [...unfolded, group])),
  };
  const target = useMemo(() => surroundingsOf(layout, selected), [layout, selected]);
  return (
    <section
      ref={measure}
      aria-label="Causal graph"
      className="relative flex-1 bg-canvas"
      style={{ minHeight: size.width > 0 ? Math.min(layout.height, MAX_CANVAS_HEIGHT) : undefined }}
    >
      <ArrowMarker />
      {size.width > 0 && (
        <FocusContext value={focus}>
          <div className="absolute inset-0">
            <ReactFlow
              {...flow}
              {...READ_ONLY}
              nodeTypes={NODE_TYPES}
              edgeTypes={EDGE_TYPES}
              defaultViewport={HOME}
              minZoom={0.2}
              maxZoom={1.6}
              // Dragging pans, and pinching zooms.
              zoomOnScroll={false}
              zoomOnDoubleClick={false}
            >
              <Camera target={target} width={size.width - covered} height={size.height} />
            </ReactFlow>
          </div>
        </FocusContext>
      )}
    </section>
  );
}

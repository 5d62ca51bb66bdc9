"use client";

import type { Rect } from "@/components/charts/flow";
import { ArrowMarker, placedAt, READ_ONLY } from "@/components/charts/flow";
import "@xyflow/react/base.css";
import { type Edge, type Node, ReactFlow } from "@xyflow/react";
import { type ReactNode, useMemo, useState } from "react";
import { sweep } from "@/components/architecture/hue";
import { useSize } from "@/components/charts/use-size";
import type { Pipeline } from "@/server/orchestrator/explorer/pipeline";
import { EDGE_TYPES, NODE_TYPES, type Scene, SceneContext } from "./elements";
import { layOutMap, type MapLayout } from "./layout";

function flowOf({ frames, boxes, wires }: MapLayout): { nodes: Node[]; edges: Edge[] } {
  const placed = ({
    space,
    ...rect
  }: Rect & { space: string }): Pick<Node, "position" | "width" | "height" | "style"> => ({
    ...placedAt(rect),
    style: {
      ...sweep(
        frames.findIndex((frame) => frame.space === space),
        frames.length,
      ),
      pointerEvents: "all",
    },
  });
  return {
    nodes: [
      ...frames.map((frame) => ({
        id: `space ${frame.space}`,
        type: "space",
        data: { space: frame.space },
        zIndex: -1,
        ...placed(frame),
      })),
      ...boxes.map((box) => ({ id: box.id, type: "agent", data: { box }, ...placed(box) })),
    ],
    edges: wires.map((wire) => ({
      id: `${wire.from} ${wire.to}`,
      type: "route",
      source: wire.from,
      target: wire.to,
      data: { wire },
    })),
  };
}

export function Canvas({ pipeline, ...shown }: { pipeline: Pipeline } & Omit<Scene, "focus" | "point">): ReactNode {
  const [measure, { width }] = useSize();
  const [pointed, point] = useState<string | null>(null);
  const layout = useMemo(() => layOutMap(pipeline, width), [pipeline, width]);
  const flow = useMemo(() => flowOf(layout), [layout]);
  const id = pointed ?? shown.selected;
  const ends = pipeline.routes.flatMap(({ from, to }) => (from === id || to === id ? [from, to] : []));
  const focus = id === null ? null : { id, neighbours: new Set([id, ...ends]) };
  return (
    <section ref={measure} aria-label="Map" className="relative bg-canvas" style={{ height: layout.height }}>
      <ArrowMarker />
      {width > 0 && (
        <SceneContext value={{ ...shown, focus, point }}>
          <ReactFlow
            {...flow}
            {...READ_ONLY}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            minZoom={1}
            maxZoom={1}
            // It is drawn to fit. Only a narrow window has anything to pan to.
            panOnDrag={layout.width > width}
            translateExtent={[
              [0, 0],
              [layout.width, layout.height],
            ]}
          />
        </SceneContext>
      )}
    </section>
  );
}

import { Handle, type Node, Position, type ReactFlowProps } from "@xyflow/react";
import type { ReactNode } from "react";

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** For a graph that is read and never edited. The wheel scrolls the page. */
export const READ_ONLY = {
  nodesDraggable: false,
  nodesConnectable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  elementsSelectable: false,
  preventScrolling: false,
  paneDragThreshold: 4,
  style: { background: "transparent" },
} satisfies ReactFlowProps;

export function placedAt({ x, y, width, height }: Rect): Pick<Node, "position" | "width" | "height"> {
  return { position: { x, y }, width, height };
}

/** React Flow draws no edge to a node without these. */
export function Handles(): ReactNode {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  );
}

/** An edge's `markerEnd`, on a page that has an `ArrowMarker`. */
export const ARROW = "url(#arrow)";

export function ArrowMarker(): ReactNode {
  return (
    <svg aria-hidden="true" className="absolute size-0">
      <marker id="arrow" markerUnits="userSpaceOnUse" markerWidth="5" markerHeight="6" refX="5" refY="3" orient="auto">
        <path d="M0,0L5,3L0,6Z" fill="context-stroke" />
      </marker>
    </svg>
  );
}

"use client";

import { BaseEdge, type Edge, type EdgeProps, type Node, type NodeProps } from "@xyflow/react";
import { createContext, type ReactNode, use } from "react";
import { ARROW, Handles } from "@/components/charts/flow";
import { cn } from "@/components/ui/cn";
import { formatCount, formatLabel } from "@/components/ui/format";
import type { Flow } from "@/server/orchestrator/explorer/tail";
import { required } from "@/server/platform/errors";
import type { SpaceName } from "@/server/workspace/space";
import type { Box, Wire } from "./layout";

export interface Scene {
  selected: string | null;
  /** The agent under the pointer, or else the selected one, with those that it hears from or speaks to. */
  focus: { id: string; neighbours: ReadonlySet<string> } | null;
  flows: Flow[];
  /** The flows that have grown since the last look, and a name for that look. */
  wave: { id: string; flows: Flow[] };
  select(id: string | null): void;
  point(id: string | null): void;
}

/** Kept out of the nodes' data, so that new events do not make React Flow measure them again. */
export const SceneContext = createContext<Scene | null>(null);

const useScene = (): Scene => required(use(SceneContext), "map's scene");

const WAVE_SECONDS = 4;

function AgentNode({ data: { box } }: NodeProps<Node<{ box: Box }>>): ReactNode {
  const { selected, focus, flows, select, point } = useScene();
  const { id, role, isMachinery } = box;
  const published = flows.reduce((sum, { source, count }) => sum + (source === id ? count : 0), 0);
  return (
    <>
      <Handles />
      <button
        type="button"
        title={role}
        aria-pressed={selected === id}
        onClick={() => select(selected === id ? null : id)}
        onPointerEnter={() => point(id)}
        onPointerLeave={() => point(null)}
        className={cn(
          "block size-full border px-2 text-left transition",
          isMachinery
            ? "truncate rounded-full bg-subtle text-center text-[11px] text-muted"
            : "rounded-md border-(--hue) border-l-4 bg-raised shadow-xs",
          focus?.neighbours.has(id) && isMachinery && "border-accent text-ink",
          focus && !focus.neighbours.has(id) && "border-line bg-canvas text-faint shadow-none",
          selected === id && "ring-2 ring-accent",
        )}
      >
        {isMachinery ? formatLabel(id) : <b className="block truncate font-semibold text-xs">{formatLabel(id)}</b>}
        {!isMachinery && (
          <span className="block text-[11px] text-faint tabular-nums leading-4">
            {published > 0 ? formatCount(published, "event") : "Quiet"}
          </span>
        )}
      </button>
    </>
  );
}

function SpaceNode({ data: { space } }: NodeProps<Node<{ space: SpaceName }>>): ReactNode {
  return (
    <div className="size-full rounded-lg border bg-linear-to-b from-(--hue)/12 to-(--hue)/2">
      <p className="pt-2.5 text-center font-semibold text-[11px] text-muted uppercase tracking-wider">{space}</p>
    </div>
  );
}

function RouteEdge({ data }: EdgeProps<Edge<{ wire: Wire }>>): ReactNode {
  const { focus, wave } = useScene();
  const { from, to, types, path, isQuiet } = required(data, "wire").wire;
  const isLit = focus?.id === from || focus?.id === to;
  const colour = !isLit ? "chart-neutral" : focus?.id === from ? "accent" : "chart-3";
  const turn = wave.flows.findIndex(({ source, type }) => source === from && types.includes(type));
  return (
    <>
      <BaseEdge
        path={path}
        interactionWidth={0}
        markerEnd={isLit || !isQuiet ? ARROW : undefined}
        style={{
          stroke: `var(--color-${colour})`,
          strokeWidth: isLit ? 1.6 : 1,
          opacity: isLit ? 1 : focus || isQuiet ? 0.1 : 0.75,
          transition: "opacity 150ms",
        }}
      />
      {turn >= 0 && (isLit || !focus) && (
        <circle
          key={wave.id}
          r={isQuiet && !isLit ? 2 : 4}
          className="route-spark fill-accent"
          style={{ offsetPath: `path("${path}")`, animationDelay: `${(turn / wave.flows.length) * WAVE_SECONDS}s` }}
        />
      )}
    </>
  );
}

export const NODE_TYPES = { agent: AgentNode, space: SpaceNode };
export const EDGE_TYPES = { route: RouteEdge };

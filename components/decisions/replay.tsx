"use client";

import dynamic from "next/dynamic";
import { type ReactNode, useSyncExternalStore } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Segments } from "@/components/ui/segments";
import { LoadingState } from "@/components/ui/states";
import type { DecisionGraph } from "@/server/observability/graph/decision-graph";
import { EventsTable } from "./events-table";
import { CausalGraph } from "./graph/causal-graph";
import { EventPanel } from "./panel/event-panel";
import { PAGE_KEYS, Player } from "./player";
import { type ReplayState, VIEWS } from "./use-replay-state";

// Loaded when asked for, so that the graph waits for less script.
const WhatIf = dynamic(async () => (await import("./what-if")).WhatIf, { loading: LoadingState });

/** From this width the panel lies over the graph's right side. Below it, the panel is a sheet at the bottom. */
const WIDE = "(min-width: 64rem)";
const PANEL_WIDTH = 384;

function onResize(notify: () => void): () => void {
  const query = matchMedia(WIDE);
  query.addEventListener("change", notify);
  return () => query.removeEventListener("change", notify);
}

export function Replay({ graph: { id, nodes }, state }: { graph: DecisionGraph; state: ReplayState }): ReactNode {
  const { selected, view, isTracing, select } = state;
  const isWide = useSyncExternalStore(
    onResize,
    () => matchMedia(WIDE).matches,
    () => true,
  );
  const event = nodes.find(({ seq }) => seq === selected);
  useHotkeys("escape", () => select(null), {
    ...PAGE_KEYS,
    ignoreEventWhen: ({ defaultPrevented }) => defaultPrevented,
  });
  return (
    <Card className="flex min-h-[30rem] flex-1 flex-col overflow-clip">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1 border-b px-3 py-2">
        <Segments label="View" options={VIEWS} value={view} onChange={state.show} />
        {view !== "what-if" && <Player events={nodes} selected={selected} onSelect={select} />}
      </div>
      {view === "what-if" ? (
        <WhatIf id={id} />
      ) : (
        <div className="relative flex flex-1">
          {view === "graph" ? (
            <CausalGraph
              events={nodes}
              selected={selected}
              direction={isTracing ? "forward" : "back"}
              covered={event && isWide ? PANEL_WIDTH : 0}
              onSelect={select}
            />
          ) : (
            <div className="@container min-w-0 flex-1">
              <EventsTable events={nodes} selected={selected} onSelect={select} />
            </div>
          )}
          {event && (
            <aside
              aria-label="Event"
              className={cn(
                "z-10 flex flex-col bg-surface shadow-popover lg:w-96 lg:shrink-0 lg:border-l",
                "max-lg:fixed max-lg:inset-x-0 max-lg:bottom-0 max-lg:max-h-[55dvh] max-lg:rounded-t-xl max-lg:border-t",
                view === "graph"
                  ? "lg:absolute lg:inset-y-0 lg:right-0"
                  : "lg:sticky lg:top-14 lg:h-[calc(100dvh-3.5rem)] lg:shadow-none",
              )}
            >
              <EventPanel event={event} events={nodes} isTracing={isTracing} onTrace={state.trace} onSelect={select} />
            </aside>
          )}
        </div>
      )}
    </Card>
  );
}

import { parseAsBoolean, parseAsInteger, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { DecisionGraph } from "@/server/observability/graph/decision-graph";

export const VIEWS = { graph: "Graph", table: "Table", "what-if": "What if" };

type View = keyof typeof VIEWS;

const ADDRESS = {
  event: parseAsInteger,
  view: parseAsStringLiteral(Object.keys(VIEWS) as View[]).withDefault("graph"),
  trace: parseAsBoolean.withDefault(false),
};

/** In the address, this stands for no event where the id in the path would select one. */
const NONE = 0;

export interface ReplayState {
  selected: number | null;
  view: View;
  isTracing: boolean;
  select(seq: number | null): void;
  show(view: View): void;
  trace(isTracing: boolean): void;
}

/** The selection, which the account, the graph, the table and the panel share. It lives in the address. */
export function useReplayState({ focus, nodes }: DecisionGraph): ReplayState {
  const [{ event, view, trace }, set] = useQueryStates(ADDRESS);
  const wanted = event ?? focus;
  return {
    selected: nodes.some(({ seq }) => seq === wanted) ? wanted : null,
    view,
    isTracing: trace,
    select(seq) {
      if (seq === null) void set({ event: focus === null ? null : NONE, trace: null });
      else void set({ event: seq, view: view === "what-if" ? "graph" : view });
    },
    show: (chosen) => void set({ view: chosen }),
    trace: (isTracing) => void set({ trace: isTracing }),
  };
}

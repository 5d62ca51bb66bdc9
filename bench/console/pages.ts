import { LAYER_IDS } from "@/server/orchestrator/explorer/names";
import { any, type Subjects } from "./subjects";

interface Visit {
  path(s: Subjects): string;
  /** What only the browser can draw. */
  drawn?: string;
}

const at = (path: string, drawn?: string): Visit => ({ path: () => path, drawn });
const CHART = "[role=slider] svg";
export const GRAPH = ".react-flow__edge";

export const PAGES: Record<string, Visit> = {
  "/": at("/?desk=council", CHART),
  "/agents": at("/agents?desk=council"),
  "/agents/ID": { path: (s) => `/agents/${any(s.agents)}?desk=council` },
  "/approvals": { path: (s) => `/approvals?request=${any(s.requests)}` },
  "/architecture": at("/architecture?desk=council"),
  "/architecture/LAYER": { path: () => `/architecture/${any(LAYER_IDS)}?desk=council` },
  "/architecture/map": at("/architecture/map?desk=council"),
  "/arena": at("/arena"),
  "/audit": at("/audit?log=council"),
  "/audit/report/ID": { path: (s) => `/audit/report/${any(s.trades)}` },
  "/decisions": { path: (s) => `/decisions?desk=council&view=all&symbol=${any(s.symbols)}` },
  "/decisions/ID": { path: (s) => `/decisions/${any(s.trades)}`, drawn: GRAPH },
  "/desks": at("/desks"),
  "/desks/NAME": at("/desks/council?tab=orders"),
  "/desks/BACKTEST": at("/desks/wide", CHART),
  "/experiments": at("/experiments?desk=council"),
  "/operations": at("/operations"),
  "/policies": at("/policies"),
  "/runs": at("/runs"),
  "/runs/ID": { path: (s) => `/runs/${any(s.runs)}` },
  "/settings": at("/settings"),
};

import type { Electorate } from "@/server/consensus/teller";
import type { Gate } from "@/server/governance/gates/gate";
import type { Projection } from "@/server/mesh/projection";
import type { TradePorts } from "@/server/trading/orders/trade-saga";
import type { Agent } from "@/server/workspace/agent";

/** One way of deciding. Everything from the intent on is the same for all of them. */
export interface DeskTemplate {
  /** The agent that files its orders. */
  filer: string;
  build(gate: Gate): {
    agents: Agent[];
    projections: Projection<unknown>[];
    electorate: Omit<Electorate, "trust">;
    lessons: TradePorts["lessons"];
  };
}

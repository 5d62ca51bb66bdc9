import type { ModelPort } from "@/server/agents/models/port";
import type { OutsideSignal } from "@/server/agents/outside-signal";
import type { Electorate } from "@/server/consensus/teller";
import type { Gate } from "@/server/governance/gates/gate";
import type { Input } from "@/server/mesh/input";
import type { Projection, StateReader } from "@/server/mesh/projection";
import type { Market } from "@/server/trading/market/market";
import type { TradePorts } from "@/server/trading/orders/trade-saga";
import type { Agent } from "@/server/workspace/agent";

export interface Surroundings {
  /** What the desk was made with. */
  config: { seed: number; feed: { kind: string }; standIn: { until: string | null } | null };
  /** For slow steps, which ask for it as of the day in their input. Other agents use the gate's view. */
  market: Market;
  model: ModelPort | undefined;
}

/** One way of deciding. Everything from the intent on is the same for all of them. */
export interface DeskTemplate {
  title: string;
  /** How it decides, in a sentence. */
  summary: string;
  /** The agent that files its orders. */
  filer: string;
  /** The inputs that open decisions after a close. Left out, each instrument's triggers open one. */
  opens?(triggers: Input[], state: StateReader, market: Market): Input[];
  /** On a live feed, for a desk that goes by the clock and not by the day: the input that is due now, if any. */
  dueLive?(state: StateReader, now: number): Input | undefined;
  /** The input that opens a decision at a person's request. It throws if there can be none now. */
  onDemand?(by: string, state: StateReader, signal?: OutsideSignal): Input;
  build(
    gate: Gate,
    surroundings: Surroundings,
  ): {
    agents: Agent[];
    projections: Projection<unknown>[];
    /** Left out, proposals are voted on as the policy says. */
    electorate?: Pick<Electorate, "ruleFor" | "authority">;
    lessons?: TradePorts["lessons"];
  };
}

import { CONTRACTS } from "@/server/orchestrator/contracts";
import { type Blueprint, Runtime, type Saved } from "@/server/orchestrator/runtime";
import type { Agent } from "@/server/workspace/agent";

export const SANDBOX = "sandbox";

/** A runtime does no I/O, and this one has no writer, so what happens in it ends with the request. */
export function sandbox(blueprint: Pick<Blueprint, "agents"> & Partial<Blueprint>, saved?: Saved): Runtime {
  return new Runtime(SANDBOX, { contracts: CONTRACTS, projections: [], ...blueprint }, () => 0, saved);
}

export function extra(parts: Pick<Agent, "id" | "space"> & Partial<Agent>): Agent {
  return { role: "Plays a part in an experiment", clearance: "restricted", publishes: [], subscriptions: [], ...parts };
}

import { z } from "zod";
import type { MeshLimits } from "@/server/mesh/admission";
import { type DeskEvent, type Draft, defineEvent, type EventSpec } from "@/server/mesh/event";
import type { Input } from "@/server/mesh/input";
import type { Projection } from "@/server/mesh/projection";
import { Runtime } from "@/server/orchestrator/runtime";
import type { Agent } from "@/server/workspace/agent";
import { type Contracts, SPACES } from "@/server/workspace/space";

export function toyEvent(name: string, spec: Partial<EventSpec<{ n: number }>> = {}) {
  return defineEvent({ name, kind: "inference", domain: "toy", schema: z.object({ n: z.number() }), ...spec });
}

export function toyAgent(id: string, parts: Partial<Agent> = {}): Agent {
  return { id, role: id, space: "risk", clearance: "restricted", publishes: [], subscriptions: [], ...parts };
}

interface ToyOptions {
  /** What the test itself publishes. */
  inputs?: EventSpec[];
  projections?: Projection<unknown>[];
  contracts?: Partial<Contracts>;
  limits?: Partial<MeshLimits>;
}

/** The runtime with no desk around it. */
export function toyRuntime(agents: Agent[], { inputs = [], projections = [], contracts, limits }: ToyOptions = {}) {
  const outside = toyAgent("outside", { publishes: inputs });
  const closed = Object.fromEntries(SPACES.map((space) => [space, { ceiling: 3, ingress: [], egress: [] }]));
  const blueprint = {
    agents: [outside, ...agents],
    projections,
    limits,
    contracts: { ...closed, ...contracts } as Contracts,
  };
  const runtime = new Runtime("toy", blueprint, () => 0);
  const take = (drafts: Draft | Draft[], input: Partial<Input> = {}): DeskEvent[] =>
    runtime.take({ publisher: outside, drafts: [drafts].flat(), ...input }).records.map(({ event }) => event);
  return { runtime, blueprint, outside, take };
}

export const typesOf = (events: readonly DeskEvent[]) => events.map(({ type }) => type);

/** An event and all its ancestors. `log` is the desk's whole log. */
export function ancestorsOf(event: DeskEvent, log: readonly DeskEvent[]): DeskEvent[] {
  const found = new Set([event]);
  for (const { causedBy } of found) for (const parent of causedBy) found.add(log[parent - 1] as DeskEvent);
  return [...found];
}

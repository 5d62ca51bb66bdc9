import type { EventSpec } from "@/server/mesh/event";
import type { DeskConfig } from "@/server/orchestrator/config";
import { blueprintOf } from "@/server/orchestrator/desks/blueprint-of";
import { TEMPLATE_NAMES } from "@/server/orchestrator/desks/templates";
import type { Blueprint } from "@/server/orchestrator/runtime";
import type { Agent } from "@/server/workspace/agent";
import { barrierTo } from "@/server/workspace/space";

/** Of the agents that every desk has, those that a trade passes through. This decides emphasis and nothing else. */
const ON_A_TRADES_WAY = ["feed", "consensus", "risk", "gate", "clerk", "saga", "broker", "execution"];

export interface Component extends Pick<Agent, "id" | "role" | "space" | "clearance"> {
  inputs: string[];
  outputs: string[];
  /** It keeps the books or keeps watch, on every desk alike. */
  isMachinery: boolean;
}

export interface Route {
  from: string;
  to: string;
  types: string[];
}

export interface Pipeline {
  components: Component[];
  routes: Route[];
}

const namesOf = (types: readonly EventSpec[]): string[] => [...new Set(types.map(({ name }) => name))];

const inputsOf = ({ subscriptions }: Agent): EventSpec[] => subscriptions.flatMap(({ types }) => types);

function machineryOf(config: DeskConfig): string[] {
  return TEMPLATE_NAMES.map((template) => blueprintOf({ ...config, template }).agents.map(({ id }) => id))
    .reduce((common, ids) => common.filter((id) => ids.includes(id)))
    .filter((id) => !ON_A_TRADES_WAY.includes(id));
}

/** A route is a type that one agent publishes, another subscribes to, and the contracts let through. */
export function routesOf({ agents, contracts }: Blueprint): Route[] {
  return agents.flatMap((from) =>
    agents.flatMap((to) => {
      const published = namesOf(from.publishes);
      const carried = inputsOf(to).filter(
        ({ name, domain }) => published.includes(name) && !barrierTo(contracts, from.space, to.space, domain),
      );
      return from !== to && carried.length > 0 ? { from: from.id, to: to.id, types: namesOf(carried) } : [];
    }),
  );
}

export function pipelineOf(config: DeskConfig, blueprint = blueprintOf(config)): Pipeline {
  const machinery = machineryOf(config);
  return {
    components: blueprint.agents.map((agent) => {
      const { id, role, space, clearance, publishes } = agent;
      const [inputs, outputs] = [namesOf(inputsOf(agent)), namesOf(publishes)];
      return { id, role, space, clearance, inputs, outputs, isMachinery: machinery.includes(id) };
    }),
    routes: routesOf(blueprint),
  };
}

import type { DeskEvent, Draft, EventSpec } from "@/server/mesh/event";
import { type FilterCounts, Mesh } from "@/server/mesh/mesh";
import { defineProjection, type Projection } from "@/server/mesh/projection";
import type { Route } from "@/server/mesh/subscription";
import { memoize } from "@/server/platform/memoize";
import type { Agent, Subscription } from "./agent";
import { type Board, post } from "./blackboard";
import { barrierTo, type Contracts, CrossingRefused, SPACES, type SpaceName } from "./space";

export interface AgentRoute extends Route {
  agent: Agent;
  subscription: Subscription;
  /** The subscription's place in its agent's list, which is how stored deliveries name it. */
  index: number;
}

type Boards = Record<SpaceName, Board>;

function bySpace<T>(make: (space: SpaceName) => T): Record<SpaceName, T> {
  return Object.fromEntries(SPACES.map((space) => [space, make(space)])) as Record<SpaceName, T>;
}

/** The six spaces of a desk: a mesh and a blackboard each, with the contracts between them. */
export class Workspace {
  readonly boards: Projection<Boards>;
  private readonly meshes: Record<SpaceName, Mesh<AgentRoute>>;
  /** The spaces that a domain's events may enter, by the space that they come from. */
  private readonly reach: Record<SpaceName, (domain: string) => SpaceName[]>;
  private readonly routes = new Map<string, AgentRoute[]>();

  constructor(
    private readonly contracts: Contracts,
    agents: readonly Agent[],
    types: ReadonlyMap<string, EventSpec>,
    counts: FilterCounts,
  ) {
    this.meshes = bySpace(() => new Mesh<AgentRoute>(counts));
    this.reach = bySpace((from) =>
      memoize((domain: string) => SPACES.filter((to) => !barrierTo(contracts, from, to, domain))),
    );
    for (const agent of agents) this.join(agent);
    this.boards = defineProjection<Boards>(
      "blackboards",
      () => bySpace(() => ({})),
      (on) => [
        on("*", (boards, event) => {
          if (!types.get(event.type)?.posted) return;
          for (const space of this.reach[event.space as SpaceName](event.domain)) post(boards[space], event);
        }),
      ],
    );
  }

  /** The subscriptions that get an event, and a record of each that matches but is kept from it by a contract. */
  route(event: DeskEvent): { routes: AgentRoute[]; refusals: Draft[] } {
    const from = event.space as SpaceName;
    const routes: AgentRoute[] = [];
    const refusals: Draft[] = [];
    for (const to of SPACES) {
      for (const route of this.meshes[to].match(event)) {
        const barrier = barrierTo(this.contracts, from, to, event.domain);
        if (!barrier) routes.push(route);
        // A refusal that is itself refused would go on for ever.
        else if (!CrossingRefused.is(event))
          refusals.push(CrossingRefused.draft({ agent: route.agent.id, from, to, barrier }));
      }
    }
    return { routes, refusals };
  }

  find(agent: string, subscription: number): AgentRoute | undefined {
    return this.routes.get(agent)?.[subscription];
  }

  private join(agent: Agent): void {
    if (this.routes.has(agent.id)) throw new Error(`Two agents are named ${agent.id}`);
    const { clearance } = agent;
    const routes = agent.subscriptions.map((subscription, index) => ({
      agent,
      subscription,
      index,
      filter: subscription.filter,
      clearance,
    }));
    this.routes.set(agent.id, routes);
    for (const route of routes) this.meshes[agent.space].subscribe(route);
  }
}

import type { DeskEvent } from "@/server/mesh/event";
import type { AgentRoute } from "./workspace";

interface Gathering {
  route: AgentRoute;
  events: [DeskEvent, ...DeskEvent[]];
}

/** One round's events for the subscriptions that take them together, by decision. What is hypothetical stays apart. */
export class Gatherings {
  readonly inOrder: Gathering[] = [];
  private byDecision: Map<number | null, Gathering[]> | undefined;

  add(route: AgentRoute, event: DeskEvent): void {
    this.byDecision ??= new Map();
    const others = this.byDecision.get(event.decision) ?? [];
    const known = others.find((other) => other.route === route && other.events[0].hypothetical === event.hypothetical);
    if (known) {
      known.events.push(event);
      return;
    }
    const gathering: Gathering = { route, events: [event] };
    others.push(gathering);
    this.byDecision.set(event.decision, others);
    this.inOrder.push(gathering);
  }
}

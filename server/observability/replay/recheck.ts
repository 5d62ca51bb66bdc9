import type { PolicySet } from "@/server/governance/gates/policy-in-force";
import type { DeskEvent, EventType } from "@/server/mesh/event";

export type PolicyLookup = (version: string) => PolicySet | undefined;

/** What the record holds before an event. */
export interface Before {
  /** The event's parents of this type. */
  parents<Payload>(type: EventType<Payload>): DeskEvent<Payload>[];
  /** The earlier events of this type in the same decision, in order. For its first event, those that it branched from. */
  earlier<Payload>(type: EventType<Payload>): DeskEvent<Payload>[];
  policies: PolicyLookup;
}

export interface Comparison {
  recorded: unknown;
  recomputed: unknown;
}

export interface Recheck {
  type: Pick<EventType, "name" | "schema">;
  /** What is worked out again, in words. */
  step: string;
  /** Undefined if the event was not made by a rule that can be run again. */
  compare(event: DeskEvent, before: Before): Comparison | undefined;
}

export function recheck<Payload>(
  type: EventType<Payload>,
  step: string,
  compare: (event: DeskEvent<Payload>, before: Before) => Comparison | undefined,
): Recheck {
  return { type, step, compare: compare as Recheck["compare"] };
}

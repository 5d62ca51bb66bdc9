import type { Classification } from "@/server/mesh/classification";
import type { DeskEvent, Draft, EventSpec, EventType } from "@/server/mesh/event";
import type { Delivery } from "@/server/mesh/outbox";
import type { StateReader } from "@/server/mesh/projection";
import type { Filter, Publisher } from "@/server/mesh/subscription";
import type { Blackboard } from "./blackboard";
import type { SpaceName } from "./space";

export interface Context {
  desk: string;
  board: Blackboard;
  state: StateReader;
  /** The desk's clock, in epoch milliseconds. */
  time: number;
  /** Whether an event with this identity would be dropped as a duplicate. */
  hasSeen(type: EventSpec, identity: string): boolean;
  /** The slow work of this decision that is in the outbox, by the agents that it waits for. */
  awaited(decision: number | null): string[];
}

export type Answer = Draft | Draft[] | undefined;

export type Events<Payload = unknown> = readonly [DeskEvent<Payload>, ...DeskEvent<Payload>[]];

interface Listening {
  filter: Filter;
  /** The event types that it names, for the desk's map. */
  types: readonly EventSpec[];
}

export interface LocalSubscription extends Listening {
  /** `together` hands over, in one call, all of a decision's matches that appeared in the same round. */
  mode: "each" | "together";
  handle(events: Events, context: Context): Answer;
}

/** Slow or unrepeatable work. It runs after the commit, and its answer returns as an input. */
export interface RemoteSubscription extends Listening {
  mode: "remote";
  /** It acts on the world, so it must not begin while a halt waits to be taken in. */
  acts: boolean;
  /** It may take minutes, so it overlaps with other work, and the desk takes commands meanwhile. */
  slow: boolean;
  /** `stopping` aborts when the desk's writer stops. The delivery then stays in the outbox. */
  send(delivery: Delivery, context: Context, stopping: AbortSignal): Promise<Answer>;
}

export type Subscription = LocalSubscription | RemoteSubscription;

/** Handlers read and answer with drafts. They change nothing themselves, so one that throws leaves no trace to undo. */
export interface Agent extends Publisher {
  role: string;
  /** Names its code, prompt and model. When it changes, the agent loses its level and starts a new record. */
  version?: string;
  space: SpaceName;
  clearance: Classification;
  /** The runtime refuses any other type from this agent. */
  publishes: readonly EventSpec[];
  subscriptions: readonly Subscription[];
  /** Called when an input has run its course, with all the events that it led to. */
  whenQuiet?(events: readonly DeskEvent[], context: Context): Answer;
}

interface Narrowing<Payload> extends Pick<Filter, "tags" | "hypothetical"> {
  where?(event: DeskEvent<Payload>): boolean;
}

function listeningTo<Payload>(type: EventType<Payload>, { where, ...rest }: Narrowing<Payload> = {}): Listening {
  return {
    types: [type],
    filter: {
      ...rest,
      domain: type.domain,
      kinds: [type.kind],
      where: (event) => type.is(event) && (where?.(event) ?? true),
    },
  };
}

export function on<Payload>(
  type: EventType<Payload>,
  handle: (event: DeskEvent<Payload>, context: Context) => Answer,
  narrowing?: Narrowing<Payload>,
): Subscription {
  return {
    ...listeningTo(type, narrowing),
    mode: "each",
    handle: ([event], context) => handle(event as DeskEvent<Payload>, context),
  };
}

export function onAll<Payload>(
  type: EventType<Payload>,
  handle: (events: Events<Payload>, context: Context) => Answer,
): Subscription {
  return { ...listeningTo(type), mode: "together", handle: handle as LocalSubscription["handle"] };
}

/** Events of several types of one domain, picked out by the tags that those types carry. */
export function onTagged(
  types: readonly [EventSpec, ...EventSpec[]],
  handle: LocalSubscription["handle"],
): Subscription {
  const filter = { domain: types[0].domain, tags: types.flatMap((type) => type.tags ?? []) };
  return { types, filter, mode: "together", handle };
}

export function afterCommit<Payload>(
  type: EventType<Payload>,
  send: (delivery: Delivery & { event: DeskEvent<Payload> }, context: Context) => Promise<Answer>,
  { acts = false } = {},
): Subscription {
  return { ...listeningTo(type), mode: "remote", acts, slow: false, send: send as RemoteSubscription["send"] };
}

/** Other answers are taken in while it works, so it must read no state that they could change. */
export function slowly<Payload>(
  type: EventType<Payload>,
  send: (
    delivery: Delivery & { event: DeskEvent<Payload> },
    context: Context,
    stopping: AbortSignal,
  ) => Promise<Answer>,
  narrowing?: Narrowing<Payload>,
): Subscription {
  const listening = listeningTo(type, narrowing);
  return { ...listening, mode: "remote", acts: false, slow: true, send: send as RemoteSubscription["send"] };
}

import type { z } from "zod";
import type { Classification } from "./classification";

export const KINDS = ["perception", "inference", "hypothesis", "proposal", "decision", "action"] as const;

export type Kind = (typeof KINDS)[number];

/** All that a new event needs to know of a parent. State keeps these to link a later event to an earlier one. */
export interface EventRef {
  /** The event's place in its desk's log, from 1. */
  readonly seq: number;
  readonly hash: string;
  /** The `seq` of the first event of the decision that this one belongs to. */
  readonly decision: number | null;
  /** What the event is about. The lower layers give it no meaning. */
  readonly subject: string | null;
  readonly classification: Classification;
  readonly hypothetical: boolean;
}

export interface DeskEvent<Payload = unknown> extends EventRef {
  readonly desk: string;
  readonly space: string;
  readonly type: string;
  readonly kind: Kind;
  readonly domain: string;
  readonly tags: readonly string[];
  readonly source: string;
  readonly causedBy: readonly number[];
  readonly confidence: number | null;
  /** The desk's clock, in epoch milliseconds. */
  readonly time: number;
  /** The wall clock, in epoch milliseconds. */
  readonly recordedAt: number;
  readonly payload: Payload;
}

export interface DraftOptions {
  /** Left out, the parents are the events that the agent was handling. */
  causedBy?: readonly EventRef[];
  /** The parent is the draft before this one in the same answer. See `chain`. */
  follows?: boolean;
  /** It keeps its causes, and starts a decision of its own. A decision has at most one order. */
  branches?: boolean;
  subject?: string;
  confidence?: number;
  tags?: readonly string[];
  classification?: Classification;
  hypothetical?: boolean;
}

/** What an agent asks to publish. The log sets identity, times and hash. */
export interface Draft<Payload = unknown> extends DraftOptions {
  type: EventSpec<Payload>;
  payload: Payload;
}

export interface EventSpec<Payload = unknown> {
  name: string;
  kind: Kind;
  domain: string;
  schema: z.ZodType<Payload>;
  tags?: readonly string[];
  /** The least classification that such an event has. */
  classification?: Classification;
  /** Such an event gets an audit entry of this kind to itself. */
  audit?: string;
  /** Such an event is posted on the blackboard of each space that it reaches. */
  posted?: boolean;
  /** No rate limit holds it back: fills, cancels and halts. */
  urgent?: boolean;
  /** Two events of this type with the same identity are duplicates. */
  identity?(payload: Payload): string;
  /** Its identity is remembered for good, not only within the deduplication window. */
  once?: boolean;
}

export interface EventType<Payload = unknown> extends EventSpec<Payload> {
  draft(payload: Payload, options?: DraftOptions): Draft<Payload>;
  is(event: DeskEvent): event is DeskEvent<Payload>;
}

export type PayloadOf<Type> = Type extends EventType<infer Payload> ? Payload : never;

export function defineEvent<Payload>(spec: EventSpec<Payload>): EventType<Payload> {
  return {
    ...spec,
    draft: (payload, options) => ({ type: spec, payload, ...options }),
    is: (event): event is DeskEvent<Payload> => event.type === spec.name,
  };
}

/** Makes each draft the cause of the next. */
export function chain(...drafts: Draft[]): Draft[] {
  return drafts.map((draft, index) => (index === 0 ? draft : Object.assign({}, draft, { follows: true })));
}

export function refOf({ seq, hash, decision, subject, classification, hypothetical }: EventRef): EventRef {
  return { seq, hash, decision, subject, classification, hypothetical };
}

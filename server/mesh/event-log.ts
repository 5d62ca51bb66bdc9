import { z } from "zod";
import { type Canonical, canonical } from "@/server/platform/canonical";
import { sha256 } from "@/server/platform/hash";
import { memoizeWeakly } from "@/server/platform/memoize";
import { highest } from "./classification";
import type { DeskEvent, Draft, EventRef } from "./event";
import type { Publisher } from "./subscription";

const NO_TAGS: readonly string[] = [];

/** A draft that fits its schema, with the payload as it will be hashed and stored. */
export interface CheckedDraft extends Canonical {
  draft: Draft;
}

/** Compiled on first use, since a command meets few of the types. */
const parserFor = memoizeWeakly((schema: z.ZodType) => z.compile(schema));

export function checkDraft(draft: Draft): CheckedDraft {
  const { type, confidence } = draft;
  const parsed = parserFor(type.schema).safeParse(draft.payload);
  if (!parsed.success) throw new Error(`Invalid ${type.name}: ${z.prettifyError(parsed.error)}`);
  if (confidence !== undefined && !(confidence >= 0 && confidence <= 1)) {
    throw new Error(`Invalid ${type.name}: confidence ${confidence} is not between 0 and 1`);
  }
  const { json, value } = canonical(parsed.data);
  return { draft, json, value };
}

/**
 * SHA-256 over two lines of canonical JSON: the envelope with the parents' hashes, then the payload.
 * So one hash seals a whole causal history.
 */
export function hashEvent(
  event: Omit<DeskEvent, "hash">,
  parentHashes: readonly string[],
  payloadJson: string,
): string {
  // An array has no keys to sort, so the native serialiser is already canonical. It is slow on frozen ones, hence copies.
  const envelope = JSON.stringify([
    event.desk,
    event.seq,
    event.decision,
    event.subject,
    event.space,
    event.type,
    event.kind,
    event.domain,
    [...event.tags],
    event.source,
    event.confidence,
    event.classification,
    event.hypothetical,
    event.time,
    event.recordedAt,
    [...event.causedBy],
    parentHashes,
  ]);
  return sha256(`${envelope}\n${payloadJson}`);
}

export interface Placement {
  publisher: Publisher;
  parents: readonly EventRef[];
  /** What the publisher was handling. Naming other parents does not shed their classification or hypothetical flag. */
  handling: readonly EventRef[];
  /** The decision that its input opens, whatever decisions its parents belong to. */
  decision: number | null;
  /** For an event that inherits none. */
  subject: string | null;
}

export interface Moment {
  /** The desk's clock and the wall clock. Both stand still for the whole of an input. */
  time: number;
  recordedAt: number;
}

/** Gives each event its identity, what it inherits from its parents, and its hash. */
export class EventLog {
  constructor(
    private readonly desk: string,
    public lastSeq: number,
  ) {}

  append({ draft, json, value }: CheckedDraft, placement: Placement, { time, recordedAt }: Moment): DeskEvent {
    const { publisher, parents, handling, decision, subject } = placement;
    const { type } = draft;
    const seen = parents === handling ? parents : [...parents, ...handling];
    let classification = highest(type.classification ?? "public", draft.classification ?? "public");
    for (const parent of seen) classification = highest(classification, parent.classification);
    const lead = parents.find((parent) => parent.decision !== null) ?? parents[0];

    const event = {
      desk: this.desk,
      seq: ++this.lastSeq,
      decision: draft.branches ? this.lastSeq : (decision ?? lead?.decision ?? null),
      subject: draft.subject ?? lead?.subject ?? subject,
      space: publisher.space,
      type: type.name,
      kind: type.kind,
      domain: type.domain,
      tags: Object.freeze(draft.tags ?? type.tags ?? NO_TAGS),
      source: publisher.id,
      causedBy: Object.freeze(parents.map((parent) => parent.seq)),
      confidence: draft.confidence ?? null,
      classification,
      hypothetical: draft.hypothetical === true || seen.some((parent) => parent.hypothetical),
      time,
      recordedAt,
      // As its stored form reads back, so that a live run and a replay see the very same value.
      payload: value,
      hash: "",
    };
    event.hash = hashEvent(
      event,
      parents.map((parent) => parent.hash),
      json,
    );
    return Object.freeze(event);
  }
}

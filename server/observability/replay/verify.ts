import type { DeskEvent, EventType } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { messageOf } from "@/server/platform/errors";
import { canonicalJson } from "@/server/platform/hash";
import { COUNCIL_RECHECKS } from "./council-rechecks";
import { GATE_RECHECKS } from "./gate-rechecks";
import { POLL_RECHECKS } from "./poll-rechecks";
import type { Before, Comparison, PolicyLookup, Recheck } from "./recheck";
import { TRADER_RECHECKS } from "./trader-rechecks";

/** A new kind of agent whose work can be run again adds its rechecks here. */
const RECHECKS = [...COUNCIL_RECHECKS, ...GATE_RECHECKS, ...TRADER_RECHECKS, ...POLL_RECHECKS];

export interface Difference {
  /** The id of the event that does not follow from the record. */
  event: string;
  step: string;
  /** One sentence that names the field and both values. */
  message: string;
}

export type Verification = {
  /** The steps that matched, in order, each with the ids of its events. */
  steps: { step: string; events: string[] }[];
} & ({ match: true } | { match: false; difference: Difference });

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Looks in the order of the recomputed fields, so that a cause is named before its effect. */
function firstDifference({ recorded, recomputed }: Comparison, path: readonly string[] = []): string | undefined {
  const [was, is] = [canonicalJson(recorded), canonicalJson(recomputed)];
  if (was === is) return undefined;
  if (isObject(recorded) && isObject(recomputed)) {
    for (const key of new Set([...Object.keys(recomputed), ...Object.keys(recorded)])) {
      const inner = { recorded: recorded[key], recomputed: recomputed[key] };
      const { id = key, voter: name = id } =
        Array.isArray(recomputed) && isObject(inner.recomputed) ? inner.recomputed : {};
      const found = firstDifference(inner, [...path, String(name)]);
      if (found) return found;
    }
  }
  return `${path.join(".")} was recorded as ${was}, and works out as ${is}.`;
}

/** A string is a difference, `true` a match, and `undefined` an event with nothing to work out again. */
function judge({ type, compare }: Recheck, event: DeskEvent, before: Before): string | true | undefined {
  if (!type.schema.safeParse(event.payload).success) return `Its payload is not that of a ${type.name}.`;
  try {
    const comparison = compare(event, before);
    return comparison && (firstDifference(comparison) ?? true);
  } catch (error) {
    return `It cannot be worked out from the record: ${messageOf(error)}.`;
  }
}

/**
 * Works out each step of a decision again from the events before it, with the functions that the desk runs.
 * It calls no model and no broker. Whether the events themselves are intact is for the audit to say.
 */
export function verifyDecision(events: readonly DeskEvent[], policies: PolicyLookup): Verification {
  const seen = new Map<string, DeskEvent[]>();
  const matched = new Map<string, string[]>();
  const steps = (): Verification["steps"] => [...matched].map(([step, ids]) => ({ step, events: ids }));

  for (const event of events.filter(({ hypothetical }) => !hypothetical).sort((a, b) => a.seq - b.seq)) {
    const ofType = <Payload>({ name }: EventType<Payload>): DeskEvent<Payload>[] =>
      (seen.get(name) ?? []) as DeskEvent<Payload>[];
    const id = formatId(event.desk, event.seq);
    for (const entry of RECHECKS.filter(({ type }) => type.name === event.type)) {
      const finding = judge(entry, event, {
        parents: (type) => ofType(type).filter(({ seq }) => event.causedBy.includes(seq)),
        earlier: (type) =>
          ofType(type).filter(({ decision }) => decision === event.decision || event.seq === event.decision),
        policies,
      });
      if (typeof finding === "string")
        return { match: false, steps: steps(), difference: { event: id, step: entry.step, message: finding } };
      if (finding) matched.getOrInsert(entry.step, []).push(id);
    }
    if (!seen.get(event.type)?.push(event)) seen.set(event.type, [event]);
  }
  return { match: true, steps: steps() };
}

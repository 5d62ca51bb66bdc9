import type { DeskEvent, EventSpec } from "@/server/mesh/event";
import type { AuditRecord } from "./chain";

/** The hashes of the events with no child among these. That is enough, since an event's hash seals its ancestors. */
export function sealsOf(events: readonly DeskEvent[]): string[] {
  const parents = new Set<number>();
  for (const { causedBy } of events) for (const parent of causedBy) parents.add(parent);
  return events.filter(({ seq }) => !parents.has(seq)).map(({ hash }) => hash);
}

/** The entries for one input. The first covers all its events, and those that matter by themselves get one each. */
export function auditRecords(events: readonly DeskEvent[], types: ReadonlyMap<string, EventSpec>): AuditRecord[] {
  const first = events[0];
  if (!first) return [];
  const at = new Date(first.recordedAt).toISOString();
  const records: AuditRecord[] = [
    {
      kind: first.decision === null ? "input" : "decision",
      at,
      decision: first.decision ?? undefined,
      events: [first.seq, first.seq + events.length - 1],
      seals: sealsOf(events),
    },
  ];
  for (const { type, seq, decision, source, hash, hypothetical, payload } of events) {
    const kind = types.get(type)?.audit;
    if (!kind || hypothetical) continue;
    const { by } = payload as { by?: unknown };
    records.push({ kind, at, decision: decision ?? undefined, event: seq, type, actor: by ?? source, seals: [hash] });
  }
  return records;
}

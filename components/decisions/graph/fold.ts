import { STAGES, type Stage } from "@/server/observability/graph/labels";
import type { EventNode } from "@/server/observability/graph/nodes";

const ORDER = Object.keys(STAGES) as Stage[];
/** This many events of one type from one agent, in one stage, become one box. */
const MANY = 4;

/** `similar` stands in its events' place. `bookkeeping` stands aside, and edges pass over its events. `unfolded` only folds again. */
type BoxKind = "event" | "similar" | "bookkeeping" | "unfolded";

export interface Box {
  id: string;
  kind: BoxKind;
  stage: Stage;
  events: EventNode[];
}

export interface Folded {
  /** Those with edges come first, in the log's order. */
  boxes: Box[];
  edges: { from: string; to: string }[];
}

/** An event is never in an earlier stage than a cause of it, so that every edge runs forward. */
function stagesOf(events: readonly EventNode[]): Map<number, Stage> {
  const ranks = new Map<number, number>();
  for (const { seq, stage, causedBy } of events) {
    const own = stage === "desk" ? -1 : ORDER.indexOf(stage);
    ranks.set(seq, Math.max(own, ...causedBy.map((parent) => ranks.get(parent) ?? -1)));
  }
  // A halt or a deadline from outside stands beside what it caused.
  for (const { seq } of events.toReversed().filter((event) => ranks.get(event.seq) === -1)) {
    const children = events.filter(({ causedBy }) => causedBy.includes(seq));
    ranks.set(seq, Math.min(ORDER.indexOf("desk"), ...children.map((child) => ranks.get(child.seq) ?? 0)));
  }
  return new Map([...ranks].map(([seq, rank]) => [seq, ORDER[rank] ?? "desk"]));
}

function groupsOf(events: readonly EventNode[], stages: Map<number, Stage>): Box[] {
  const groups = new Map<string, Box>();
  for (const event of events) {
    // What went wrong, or was disputed, is never folded away.
    if (event.tone === "warning" || event.tone === "negative") continue;
    const stage = stages.get(event.seq) ?? "desk";
    const id = event.minor ? `${stage} bookkeeping` : `${stage} ${event.type} ${event.agent} ${event.hypothetical}`;
    if (!groups.get(id)?.events.push(event))
      groups.set(id, { id, kind: event.minor ? "bookkeeping" : "similar", stage, events: [event] });
  }
  return [...groups.values()].filter(({ kind, events: members }) => kind === "bookkeeping" || members.length >= MANY);
}

/** Leaves out each edge that a longer path already implies. */
function directEdges(parentsOf: Map<Box, Set<Box>>): Folded["edges"] {
  const ancestorsOf = new Map<Box, Set<Box>>();
  return [...parentsOf].flatMap(([box, all]) => {
    // A folded box stands where its first event does, so a later member's cause may come after it.
    const parents = [...all].filter((parent) => ancestorsOf.has(parent));
    const implied = new Set(parents.flatMap((parent) => [...(ancestorsOf.get(parent) ?? [])]));
    ancestorsOf.set(box, new Set([...implied, ...parents]));
    return parents.filter((parent) => !implied.has(parent)).map(({ id }) => ({ from: id, to: box.id }));
  });
}

/** Turns events, in the log's order, into the boxes and edges to draw. `unfolded` holds the ids of opened groups. */
export function fold(events: readonly EventNode[], unfolded: ReadonlySet<string>): Folded {
  const stages = stagesOf(events);
  const groups = groupsOf(events, stages);
  const groupOf = new Map(
    groups
      .filter(({ id }) => !unfolded.has(id))
      .flatMap((group) => group.events.map(({ seq }) => [seq, group] as const)),
  );

  const parentsOf = new Map<Box, Set<Box>>();
  /** The boxes from which an edge starts, for a child of this event. */
  const sources = new Map<number, Box[]>();
  for (const event of events) {
    const parents = [...new Set(event.causedBy.flatMap((seq) => sources.get(seq) ?? []))];
    const stage = stages.get(event.seq) ?? "desk";
    const box = groupOf.get(event.seq) ?? { id: String(event.seq), kind: "event", stage, events: [event] };
    sources.set(event.seq, box.kind === "bookkeeping" ? parents : [box]);
    if (box.kind !== "bookkeeping") parentsOf.set(box, new Set([...(parentsOf.get(box) ?? []), ...parents]));
  }
  const aside = groups.flatMap((group): Box[] => {
    if (unfolded.has(group.id)) return [{ ...group, kind: "unfolded" }];
    return group.kind === "bookkeeping" ? [group] : [];
  });
  return { boxes: [...parentsOf.keys(), ...aside], edges: directEdges(parentsOf) };
}

/** An event with all its ancestors, or with all its descendants. */
export function lineOf(events: readonly EventNode[], seq: number, direction: "back" | "forward"): Set<number> {
  const line = new Set([seq]);
  if (direction === "forward") {
    for (const event of events) if (event.causedBy.some((parent) => line.has(parent))) line.add(event.seq);
  } else {
    for (const event of events.toReversed())
      if (line.has(event.seq)) for (const parent of event.causedBy) line.add(parent);
  }
  return line;
}

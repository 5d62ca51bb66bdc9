import { and, gt, inArray } from "drizzle-orm";
import { events as eventRows } from "@/db/schema/events";
import type { DeskEvent } from "@/server/mesh/event";
import type { EventStore } from "@/server/mesh/event-store";
import type { Located } from "./locate";

/** The most events, and inputs, that one trace reads. */
const MAX_READ = 30_000;
const MAX_TURNS = 200;
const FIRST_PAGE = 64;

/** Those of `events` that descend from any of `roots`, in the log's order. */
export function descendantsAmong<Event extends Pick<DeskEvent, "seq" | "causedBy">>(
  events: readonly Event[],
  roots: readonly number[],
): Event[] {
  const reached = new Set(roots);
  return events
    .toSorted((a, b) => a.seq - b.seq)
    .filter(({ seq, causedBy }) => causedBy.some((parent) => reached.has(parent)) && reached.add(seq));
}

/** The rest of the turn that an event is in. One input's events are consecutive and share their wall time. */
async function restOfTurn(store: EventStore, { seq, recordedAt }: DeskEvent, limit: number): Promise<DeskEvent[]> {
  const rest: DeskEvent[] = [];
  for (let size = FIRST_PAGE; rest.length < limit; size *= 8) {
    const wanted = Math.min(size, limit - rest.length);
    const page = await store.read(gt(eventRows.seq, seq + rest.length), wanted);
    const end = page.findIndex(({ event }) => event.recordedAt !== recordedAt);
    for (const { event } of end < 0 ? page : page.slice(0, end)) rest.push(event);
    if (end >= 0 || page.length < wanted) break;
  }
  return rest;
}

/**
 * Events name only their parents, and an index of children would cost every decision. None is needed: a child is
 * either in its parent's decision, or was published while its parent was being delivered.
 */
export async function readDescendants({
  store,
  event: root,
}: Located): Promise<{ descendants: DeskEvent[]; isWhole: boolean }> {
  const read = new Map<number, DeskEvent>();
  const decisionsRead = new Set<number>();
  const inTurnsRead = new Set<number>();
  let descendants: DeskEvent[] = [];

  for (let turns = 0; turns < MAX_TURNS && read.size < MAX_READ;) {
    const reached = [root, ...descendants];
    const decisions = [...new Set(reached.flatMap(({ decision }) => decision ?? []))].filter(
      (decision) => !decisionsRead.has(decision),
    );
    const unfollowed = reached.find(({ seq }) => !inTurnsRead.has(seq));
    if (decisions.length > 0) {
      const later = and(inArray(eventRows.decision, decisions), gt(eventRows.seq, root.seq));
      for (const { event } of await store.read(later, MAX_READ)) read.set(event.seq, event);
      for (const decision of decisions) decisionsRead.add(decision);
    } else if (unfollowed) {
      turns++;
      inTurnsRead.add(unfollowed.seq);
      let last = unfollowed;
      // What the decisions' own events already cover need not be read twice.
      for (let next = read.get(last.seq + 1); next?.recordedAt === last.recordedAt; next = read.get(last.seq + 1)) {
        last = next;
        inTurnsRead.add(last.seq);
      }
      for (const event of await restOfTurn(store, last, MAX_READ - read.size)) {
        read.set(event.seq, event);
        inTurnsRead.add(event.seq);
      }
    } else return { descendants, isWhole: true };
    descendants = descendantsAmong([...read.values()], [root.seq]);
  }
  return { descendants, isWhole: false };
}

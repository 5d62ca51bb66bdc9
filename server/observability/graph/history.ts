import { and, count, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { events as eventRows } from "@/db/schema/events";
import type { DeskEvent } from "@/server/mesh/event";
import type { DeskKey } from "@/server/mesh/event-store";
import { type Located, locate } from "./locate";

/** A traded decision has about 50 events. */
const MAX_HISTORY = 20_000;
/** The share of a cut history that is taken from its end, where the outcome is. */
const TAIL_SHARE = 0.2;

export interface History {
  desk: DeskKey;
  /** The `seq` of the decision's first event. Null if the event asked for belongs to no decision. */
  decision: number | null;
  /** The event asked for. */
  focus: DeskEvent;
  /** The decision's events and their ancestors outside it, in the log's order. */
  events: DeskEvent[];
  /** How many events are known to be left out. It is 0 exactly when the history is whole. */
  hidden: number;
}

async function ownEvents(
  db: Database,
  { desk, store, event }: Located,
  limit: number,
): Promise<{ own: DeskEvent[]; total: number }> {
  if (event.decision === null) return { own: [event], total: 1 };
  const first = (await store.inDecision(event.decision, limit + 1)).map((record) => record.event);
  if (first.length <= limit) return { own: first, total: first.length };

  const inDecision = and(eq(eventRows.desk, desk.id), eq(eventRows.decision, event.decision));
  const tailSize = Math.ceil(limit * TAIL_SHARE);
  const [[size], tail] = await Promise.all([
    db.select({ total: count() }).from(eventRows).where(inDecision),
    db.select({ seq: eventRows.seq }).from(eventRows).where(inDecision).orderBy(desc(eventRows.seq)).limit(tailSize),
  ]);
  const last = (await store.bySeq(tail.map(({ seq }) => seq))).map((record) => record.event);
  return { own: [...first.slice(0, limit - tailSize), event, ...last], total: size?.total ?? 0 };
}

/** The causal history of the decision that an event belongs to. Past `limit` events, its middle and its far ancestors are left out. */
export async function decisionHistory(db: Database, id: string, limit = MAX_HISTORY): Promise<History> {
  const located = await locate(db, id);
  const { desk, store, event: focus } = located;
  const { own, total } = await ownEvents(db, located, limit);
  const found = new Map(own.map((event) => [event.seq, event]));
  let hidden = total - found.size;

  const asked = new Set(found.keys());
  for (let newest = own; newest.length > 0;) {
    const parents = [...new Set(newest.flatMap(({ causedBy }) => causedBy))].filter((seq) => !asked.has(seq));
    const wanted = parents.slice(0, Math.max(0, limit - found.size));
    for (const seq of parents) asked.add(seq);
    // In a cut decision the missing parents are mostly its own events, which are counted already.
    if (total <= limit) hidden += parents.length - wanted.length;
    newest = wanted.length > 0 ? (await store.bySeq(wanted)).map(({ event }) => event) : [];
    for (const event of newest) found.set(event.seq, event);
  }
  const events = [...found.values()].sort((a, b) => a.seq - b.seq);
  return { desk, decision: focus.decision, focus, events, hidden };
}

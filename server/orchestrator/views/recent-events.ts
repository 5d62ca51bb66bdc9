import { and, between, desc, eq, inArray, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { eventShapes, events } from "@/db/schema/events";
import { type Classification, levelsUpTo } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { EventStore } from "@/server/mesh/event-store";
import { ofType } from "@/server/mesh/of-type";
import type { DeskRecord } from "@/server/orchestrator/registry";

/** Events have no index by type, which would slow every commit. So a search goes back this far and no further. */
export const WINDOW_EVENTS = 30_000;

/** Bounded at both ends, since with one the planner may prefer to read the whole desk. */
export function amongLatest({ lastSeq }: DeskRecord, count = WINDOW_EVENTS): SQL {
  return between(events.seq, lastSeq - count + 1, lastSeq);
}

interface Search {
  types: readonly { name: string }[];
  /** Only those that this agent published. */
  source?: string;
  clearance: Classification;
  limit: number;
  where?: SQL;
}

/** The desk's latest events of some types, newest first. */
export async function recentEvents(
  db: Database,
  desk: DeskRecord,
  { types, source, clearance, limit, where }: Search,
): Promise<DeskEvent[]> {
  const wanted = and(
    source === undefined ? undefined : eq(eventShapes.source, source),
    inArray(eventShapes.classification, levelsUpTo(clearance)),
    eq(eventShapes.hypothetical, false),
  );
  const found = await db
    .select({ seq: events.seq })
    .from(events)
    .where(and(await ofType(db, desk, types, wanted), amongLatest(desk), where))
    .orderBy(desc(events.seq))
    .limit(limit);
  const records = await new EventStore(db, desk).bySeq(found.map(({ seq }) => seq));
  return records.map(({ event }) => event).reverse();
}

import { and, count, desc, eq, gt, inArray, min, type SQL, sql, sum } from "drizzle-orm";
import type { Database } from "@/db/client";
import { violations } from "@/db/schema/autonomy";
import { deadLetters } from "@/db/schema/dead-letters";
import { eventShapes, events } from "@/db/schema/events";
import { type Classification, levelsUpTo } from "@/server/mesh/classification";
import { blueprintOf } from "@/server/orchestrator/desks/blueprint-of";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { amongLatest, WINDOW_EVENTS } from "@/server/orchestrator/views/recent-events";

const SLICES = 40;

export interface AgentStatus {
  id: string;
  role: string;
  space: string;
  /** Null if it has not been called since its desk last started. */
  latencyMs: number | null;
  timeline: { published: number; failed: number }[];
}

export interface AgentStatuses {
  /** When each slice of the timelines begins, on the desk's clock. */
  slices: (number | null)[];
  agents: AgentStatus[];
  trips: { agent: string; kind: string; count: number }[];
}

/** Read from the desk's latest events when asked, so that a desk does no work for it. */
export async function agentStatuses(db: Database, desk: DeskRecord, clearance: Classification): Promise<AgentStatuses> {
  const after = Math.max(0, desk.lastSeq - WINDOW_EVENTS);
  const width = Math.max(1, Math.ceil((desk.lastSeq - after) / SLICES));
  const sliceOf = (seq: unknown): SQL<number> => sql<number>`((${seq} - ${after} - 1) / ${width})::int`;
  const cleared = levelsUpTo(clearance);
  // Counting before the join leaves it a few hundred rows.
  const byShape = db
    .select({
      shape: events.shape,
      slice: sliceOf(events.seq).as("slice"),
      events: count().as("events"),
      time: min(events.time).as("time"),
    })
    .from(events)
    .where(and(eq(events.desk, desk.id), amongLatest(desk)))
    .groupBy(sql`1, 2`)
    .as("by_shape");
  const [published, failed, trips] = await Promise.all([
    db
      .select({
        agent: eventShapes.source,
        slice: byShape.slice,
        count: sum(byShape.events).mapWith(Number),
        time: min(byShape.time).mapWith(Number),
      })
      .from(byShape)
      .innerJoin(eventShapes, and(eq(eventShapes.desk, desk.id), eq(eventShapes.code, byShape.shape)))
      .where(inArray(eventShapes.classification, cleared))
      .groupBy(sql`1, 2`),
    db
      .select({ agent: deadLetters.agent, slice: sliceOf(deadLetters.seq), count: count() })
      .from(deadLetters)
      .where(and(eq(deadLetters.desk, desk.id), gt(deadLetters.seq, after)))
      .groupBy(sql`1, 2`),
    db
      .select({ agent: violations.agent, kind: violations.kind, count: count() })
      .from(violations)
      .where(and(eq(violations.desk, desk.id), inArray(violations.classification, cleared)))
      .groupBy(violations.agent, violations.kind)
      .orderBy(desc(count())),
  ]);
  const countIn = (rows: typeof failed, id: string, index: number): number =>
    rows.find(({ agent, slice }) => agent === id && slice === index)?.count ?? 0;
  const slices = Array.from({ length: SLICES }, (_, index) => {
    const times = published.filter(({ slice }) => slice === index).flatMap(({ time }) => time ?? []);
    return times.length > 0 ? Math.min(...times) : null;
  });
  const agents = blueprintOf(desk.config).agents.map(({ id, role, space }) => ({
    id,
    role,
    space,
    latencyMs: desk.summary?.latencyMs[id] ?? null,
    timeline: slices.map((_, index) => ({
      published: countIn(published, id, index),
      failed: countIn(failed, id, index),
    })),
  }));
  return { slices, agents, trips };
}

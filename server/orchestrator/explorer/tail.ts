import { and, count, eq, inArray, max, min } from "drizzle-orm";
import type { Database } from "@/db/client";
import { eventShapes, events } from "@/db/schema/events";
import { Researched, Viewed } from "@/server/agents/council/events";
import { Resolved } from "@/server/consensus/events";
import { GateChecked } from "@/server/governance/gates/events";
import { LevelSet } from "@/server/governance/trust/autonomy";
import { TrustUpdated } from "@/server/governance/trust/trust";
import { type Classification, levelsUpTo } from "@/server/mesh/classification";
import type { DeskEvent, EventSpec } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { describeEvent } from "@/server/observability/graph/describe";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { amongLatest, recentEvents } from "@/server/orchestrator/views/recent-events";
import { CountersignError } from "@/server/platform/errors";
import { BarClosed, MarketClosed } from "@/server/trading/market/events";
import { DecisionClosed } from "@/server/transactions/decisions";
import { StepEnded } from "@/server/transactions/patterns/events";
import { SagaEnded } from "@/server/transactions/saga/events";
import type { LayerId } from "./names";
import { seatedAt } from "./seated";

/** A few trading days of a council with a dozen instruments. */
const TRAFFIC_EVENTS = 1_000;
const AGENT_EVENTS = 5;

const WITNESSES: Record<LayerId, EventSpec[]> = {
  mesh: [BarClosed, MarketClosed],
  workspace: [Researched, StepEnded],
  consensus: [Resolved],
  transactions: [SagaEnded],
  specialisation: [Viewed],
  autonomy: [GateChecked, LevelSet, TrustUpdated],
  observability: [DecisionClosed],
};

export interface Sighting extends Pick<DeskEvent, "subject" | "time"> {
  id: string;
  title: string;
  summary: string;
}

function sightingOf(event: DeskEvent): Sighting {
  const { title, summary } = describeEvent(event);
  return { id: formatId(event.desk, event.seq), subject: event.subject, time: event.time, title, summary };
}

/** The latest event that shows a layer at work. */
export async function latestOfLayer(
  db: Database,
  desk: DeskRecord,
  clearance: Classification,
  layer: LayerId,
): Promise<Sighting | null> {
  const [event] = await recentEvents(db, desk, { types: WITNESSES[layer], clearance, limit: 1 });
  return event ? sightingOf(event) : null;
}

export async function latestOfAgent(
  db: Database,
  desk: DeskRecord,
  clearance: Classification,
  source: string,
): Promise<Sighting[]> {
  const types = (await seatedAt(db, desk)).agents.find(({ id }) => id === source)?.publishes;
  if (!types) throw new CountersignError("not-found", `The desk ${desk.name} has no agent named ${source}.`);
  return (await recentEvents(db, desk, { types, source, clearance, limit: AGENT_EVENTS })).map(sightingOf);
}

export interface Flow {
  source: string;
  type: string;
  count: number;
  /** The `seq` of the latest. */
  last: number;
}

/** What each agent has published at the log's tail, in the order in which each first appears there. */
export async function traffic(db: Database, desk: DeskRecord, clearance: Classification): Promise<Flow[]> {
  const { source, type, classification } = eventShapes;
  const cleared = levelsUpTo(clearance);
  return db
    .select({ source, type, count: count(), last: max(events.seq).mapWith(Number) })
    .from(events)
    .innerJoin(eventShapes, and(eq(eventShapes.desk, events.desk), eq(eventShapes.code, events.shape)))
    .where(and(eq(events.desk, desk.id), amongLatest(desk, TRAFFIC_EVENTS), inArray(classification, cleared)))
    .groupBy(source, type)
    .orderBy(min(events.seq));
}

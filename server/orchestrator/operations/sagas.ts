import { inArray, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { events } from "@/db/schema/events";
import { type Classification, clears } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { EventStore } from "@/server/mesh/event-store";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { recentEvents, WINDOW_EVENTS } from "@/server/orchestrator/views/recent-events";
import { type SagaEnd, SagaEnded, SagaStarted, SagaStepped, type StepState } from "@/server/transactions/saga/events";
import { PAGE_SIZE, type Paged } from "./troubles";

export interface SagaTimeline {
  seq: number;
  name: string;
  subject: string | null;
  time: number;
  /** Null while it runs. */
  end: SagaEnd | null;
  reason: string | undefined;
  /** Each step's moves in order, with those of the sagas inside it. A wait shows only while it lasts. */
  moves: { seq: number; step: string; state: StepState; time: number; reason: string | undefined }[];
}

function timelineOf({ seq, subject, time }: DeskEvent, name: string, history: readonly DeskEvent[]): SagaTimeline {
  const family = new Set([seq]);
  for (const child of history.filter(SagaStarted.is)) if (family.has(child.payload.parent ?? 0)) family.add(child.seq);
  const steps = history.filter(SagaStepped.is).filter(({ payload }) => family.has(payload.saga));
  const moves = steps
    .filter(
      ({ seq: own, payload: { state, saga, step } }) =>
        state !== "waiting" ||
        !steps.some((later) => later.seq > own && later.payload.saga === saga && later.payload.step === step),
    )
    .map(({ seq, time, payload: { step, state, reason } }) => ({ seq, time, step, state, reason }));
  const ending = history.filter(SagaEnded.is).find(({ payload }) => payload.saga === seq)?.payload;
  return { seq, name, subject, time, end: ending?.end ?? null, reason: ending?.reason, moves };
}

export async function listSagas(
  db: Database,
  desk: DeskRecord,
  clearance: Classification,
  before: number,
): Promise<Paged<SagaTimeline>> {
  const lastSeq = Math.min(desk.lastSeq, before - 1);
  const where = sql`${events.payload}->>'parent' is null`;
  const found = await recentEvents(
    db,
    { ...desk, lastSeq },
    { types: [SagaStarted], clearance, limit: PAGE_SIZE, where },
  );
  const starts = found.filter(SagaStarted.is);
  const records = await new EventStore(db, desk).read(
    inArray(
      events.decision,
      starts.flatMap(({ decision }) => decision ?? []),
    ),
  );
  const history = records.map(({ event }) => event).filter(({ classification }) => clears(clearance, classification));
  const next = starts[PAGE_SIZE - 1]?.seq ?? lastSeq - WINDOW_EVENTS + 1;
  return { items: starts.map((start) => timelineOf(start, start.payload.name, history)), next: next > 1 ? next : null };
}

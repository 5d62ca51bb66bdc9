import { and, between, desc, eq, gt, inArray, isNotNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import { events as eventRows } from "@/db/schema/events";
import { Planned, Recalled } from "@/server/agents/council/events";
import { TrustUpdated } from "@/server/governance/trust/trust";
import type { DeskEvent, PayloadOf } from "@/server/mesh/event";
import { ofType } from "@/server/mesh/of-type";
import type { Located } from "@/server/observability/graph/locate";
import { isSameLesson, type Lesson, LessonLearned, LessonRetracted } from "@/server/transactions/memory";

// A step reads standing state by value or by reference, and not as a parent. This file follows those readings.

/** Trust is updated once a trading day, which is about 400 events on a desk of 22 instruments. */
const TRUST_LOOKBACK = 50_000;
const DECISIONS_A_PAGE = 60;

export async function trustAt(
  db: Database,
  { desk, store, event }: Located,
): Promise<DeskEvent<PayloadOf<typeof TrustUpdated>> | undefined> {
  const recently = between(eventRows.seq, event.seq - TRUST_LOOKBACK, event.seq);
  const latest = await db
    .select({ seq: eventRows.seq })
    .from(eventRows)
    .where(and(recently, await ofType(db, desk, [TrustUpdated])))
    .orderBy(desc(eventRows.seq))
    .limit(1);
  return (await store.bySeq(latest.map(({ seq }) => seq))).map((record) => record.event).find(TrustUpdated.is);
}

function retractionOf(lesson: DeskEvent<Lesson>, events: readonly DeskEvent[]): DeskEvent | undefined {
  return events.filter(LessonRetracted.is).find(({ payload }) => isSameLesson(payload, lesson.payload));
}

export function standingLessons(events: readonly DeskEvent[]): DeskEvent<Lesson>[] {
  return events.filter(LessonLearned.is).filter((lesson) => !lesson.hypothetical && !retractionOf(lesson, events));
}

interface LaterReadings {
  /** Plans that read a setting while one of the lessons had moved it. */
  plans: DeskEvent[];
  /** Recalls that named one of the decisions among their closest episodes. */
  recalls: DeskEvent[];
  /** How many later decisions were looked at. */
  searched: number;
  /** The `after` of the next page, if there is one. */
  next?: number;
}

/** Looks only in later decisions that proposed a trade, since a Hold does not record the settings that it read. */
export async function laterReadings(
  db: Database,
  { desk, store, event: root }: Located,
  touched: readonly DeskEvent[],
  after = root.decision ?? root.seq,
): Promise<LaterReadings> {
  const lessons = touched.filter(LessonLearned.is).map((lesson) => ({
    ...lesson,
    until: retractionOf(lesson, touched)?.seq ?? Infinity,
  }));
  const episodes = new Set(touched.filter(Recalled.is).map(({ decision }) => decision));
  if (lessons.length === 0 && episodes.size === 0) return { plans: [], recalls: [], searched: 0 };

  const later = await db
    .select({ seq: decisions.seq })
    .from(decisions)
    .where(and(eq(decisions.desk, desk.id), isNotNull(decisions.move), gt(decisions.seq, after)))
    .orderBy(decisions.seq)
    .limit(DECISIONS_A_PAGE + 1);
  const searched = later.slice(0, DECISIONS_A_PAGE).map(({ seq }) => seq);
  // Most name none of the episodes, and are not worth sending over.
  const mayMatch = sql`coalesce(translate(${eventRows.payload}->>'nearest', '[]', '{}')::bigint[] && ${`{${[...episodes].filter(Boolean)}}`}::bigint[], true)`;
  const types = lessons.length > 0 ? [Planned, Recalled] : [Recalled];
  const records = await store.read(and(inArray(eventRows.decision, searched), await ofType(db, desk, types), mayMatch));
  const events = records.map(({ event }) => event);
  const readsLesson = ({ seq, payload }: DeskEvent<PayloadOf<typeof Planned>>): boolean =>
    Object.values(payload.recalled ?? {}).some(({ key, scope }) =>
      lessons.some(
        (lesson) =>
          lesson.payload.key === key && lesson.payload.scope === scope && lesson.seq < seq && seq < lesson.until,
      ),
    );
  return {
    plans: events.filter(Planned.is).filter(readsLesson),
    recalls: events.filter(Recalled.is).filter(({ payload }) => payload.nearest.some((seq) => episodes.has(seq))),
    searched: searched.length,
    next: later.length > searched.length ? searched.at(-1) : undefined,
  };
}

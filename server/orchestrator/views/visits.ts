import { and, arrayContains, eq, gt, inArray, or, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { controls } from "@/db/schema/controls";
import { decisions } from "@/db/schema/decisions";
import { desks } from "@/db/schema/desks";
import { fills } from "@/db/schema/fills";
import { inbox } from "@/db/schema/inbox";
import { incidents } from "@/db/schema/incidents";
import { marks } from "@/db/schema/marks";
import { queue } from "@/db/schema/queue";
import { type Sighting, visits } from "@/db/schema/visits";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { MINUTE_MS } from "@/server/platform/durations";
import { required } from "@/server/platform/errors";
import { type Amount, cents, decimal } from "@/server/trading/money";

/** A reload, or a trip to another page, is part of the same visit and keeps the same starting point. */
const VISIT_GAP_MS = 5 * MINUTE_MS;

async function endOfLastVisit(db: Database, person: string, desk: number, now: number): Promise<Sighting | null> {
  const [row] = await db
    .select()
    .from(visits)
    .where(and(eq(visits.person, person), eq(visits.desk, desk)));
  if (!row) return null;
  return now - row.latest.at > VISIT_GAP_MS ? row.latest : row.previous;
}

export async function recordLook(
  db: Database,
  person: string,
  { id, lastSeq, summary }: DeskRecord,
  now: number,
): Promise<void> {
  if (!summary?.date) return;
  const seen = {
    latest: { at: now, seq: lastSeq, date: summary.date, nav: summary.nav },
    previous: await endOfLastVisit(db, person, id, now),
  };
  await db
    .insert(visits)
    .values({ person, desk: id, ...seen })
    .onConflictDoUpdate({ target: [visits.person, visits.desk], set: seen });
}

type Counted =
  "days" | "decisions" | "fills" | "escalated" | "expired" | "denied" | "halts" | "incidents" | "policies" | "modes";

export interface Changes {
  since: number;
  nav: Amount;
  counts: Record<Counted, number>;
}

/** Null on a person's first visit. */
export async function changesSinceLastLook(
  db: Database,
  person: string,
  { id, summary }: DeskRecord,
  now: number,
): Promise<Changes | null> {
  const last = await endOfLastVisit(db, person, id, now);
  if (!last || !summary) return null;
  const decided = and(eq(decisions.desk, id), gt(decisions.seq, last.seq));
  const commands = (name: string): ReturnType<Database["$count"]> =>
    db.$count(
      inbox,
      and(eq(inbox.desk, id), gt(inbox.sentAt, new Date(last.at)), sql`${inbox.command} ->> 'do' = ${name}`),
    );
  const counting = {
    days: db.$count(marks, and(eq(marks.desk, id), gt(marks.date, last.date))),
    decisions: db.$count(decisions, decided),
    fills: db.$count(fills, and(eq(fills.desk, id), gt(fills.seq, last.seq))),
    escalated: db.$count(decisions, and(decided, eq(decisions.escalated, true))),
    expired: db.$count(queue, and(eq(queue.desk, id), eq(queue.state, "expired"), gt(queue.closedAt, last.at))),
    denied: db.$count(decisions, and(decided, inArray(decisions.result, ["denied", "halted"]))),
    halts: db.$count(
      controls,
      and(or(eq(controls.desk, id), arrayContains(controls.sentTo, [id])), gt(controls.imposedAt, last.at)),
    ),
    incidents: db.$count(incidents, and(eq(incidents.desk, id), gt(incidents.seq, last.seq))),
    policies: commands("load-policy"),
    modes: commands("set-mode"),
  } satisfies Record<Counted, unknown>;
  const [counts] = await db.select(counting).from(desks).where(eq(desks.id, id));
  return { since: last.at, nav: cents(decimal(summary.nav).minus(last.nav)), counts: required(counts, "counts") };
}

import { and, desc, eq, lt } from "drizzle-orm";
import type { Database } from "@/db/client";
import { deadLetters } from "@/db/schema/dead-letters";
import { incidents } from "@/db/schema/incidents";
import { type Classification, clears } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { type DeskKey, EventStore } from "@/server/mesh/event-store";
import type { Attempt } from "@/server/mesh/events";
import { formatId } from "@/server/mesh/ids";
import { describeEvent } from "@/server/observability/graph/describe";
import { awaitCommand, enqueue } from "@/server/orchestrator/inbox";
import { changeDesk } from "@/server/orchestrator/manage/open-desk";
import { seesAccounts } from "@/server/orchestrator/views/clearance";
import { CountersignError } from "@/server/platform/errors";

export const PAGE_SIZE = 15;

/** Newest first. `next` is the `before` of the following page. */
export interface Paged<Item> {
  items: Item[];
  next: number | null;
}

interface Reading {
  desk: DeskKey;
  clearance: Classification;
  before: number;
}

export interface DeadLetter {
  seq: number;
  decision: number | null;
  agent: string;
  resentAt: number | null;
  /** Null for a reader who is not cleared for it. */
  contents: { attempts: Attempt[]; events: { id: string; title: string }[] } | null;
}

export type Incident = Omit<typeof incidents.$inferSelect, "detail"> & { detail: string | null };

function paged<Item extends { seq: number }>(rows: Item[]): Paged<Item> {
  const items = rows.slice(0, PAGE_SIZE);
  return { items, next: rows.length > PAGE_SIZE ? (items.at(-1)?.seq ?? null) : null };
}

async function eventsAt(db: Database, desk: DeskKey, seqs: number[]): Promise<Map<number, DeskEvent>> {
  return new Map((await new EventStore(db, desk).bySeq(seqs)).map(({ event }) => [event.seq, event]));
}

/** An error's text can quote an order, whatever the event that led to it. */
function mayRead(clearance: Classification, event: DeskEvent | undefined): boolean {
  return event !== undefined && seesAccounts(clearance) && clears(clearance, event.classification);
}

export async function listDeadLetters(db: Database, { desk, clearance, before }: Reading): Promise<Paged<DeadLetter>> {
  const rows = await db
    .select()
    .from(deadLetters)
    .where(and(eq(deadLetters.desk, desk.id), lt(deadLetters.seq, before)))
    .orderBy(desc(deadLetters.seq))
    .limit(PAGE_SIZE + 1);
  const known = await eventsAt(
    db,
    desk,
    rows.flatMap(({ seq, events }) => [seq, ...events]),
  );
  return paged(
    rows.map(({ seq, decision, agent, resentAt, attempts, events: undelivered }) => {
      const events = undelivered
        .flatMap((parent) => known.get(parent) ?? [])
        .map((event) => ({ id: formatId(desk.name, event.seq), title: describeEvent(event).title }));
      return {
        seq,
        decision,
        agent,
        resentAt,
        contents: mayRead(clearance, known.get(seq)) ? { attempts, events } : null,
      };
    }),
  );
}

/** The desk records who asked, in its own audit log. */
export async function resendLetter(
  db: Database,
  person: { id: string; clearance: Classification },
  name: string,
  letter: number,
): Promise<void> {
  const command = await changeDesk(db, name, async (tx, desk) => {
    if (desk.kind === "backtest")
      throw new CountersignError("invalid", `${name} is a backtest, whose record is fixed.`);
    const [found] = await new EventStore(tx, desk).bySeq([letter]);
    if (!found) throw new CountersignError("not-found", "There is no such dead letter.");
    if (!mayRead(person.clearance, found.event))
      throw new CountersignError("forbidden", "To send this dead letter again you need more clearance.");
    return enqueue(tx, desk, { do: "resend", letter, by: person.id });
  });
  await awaitCommand(db, name, command);
}

export async function listIncidents(db: Database, { desk, clearance, before }: Reading): Promise<Paged<Incident>> {
  const rows = await db
    .select()
    .from(incidents)
    .where(and(eq(incidents.desk, desk.id), lt(incidents.seq, before)))
    .orderBy(desc(incidents.seq))
    .limit(PAGE_SIZE + 1);
  const known = await eventsAt(
    db,
    desk,
    rows.map(({ seq }) => seq),
  );
  return paged(rows.map((row) => ({ ...row, detail: mayRead(clearance, known.get(row.seq)) ? row.detail : null })));
}

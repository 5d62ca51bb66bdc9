import { and, eq, gte, lt, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { auditEntries, auditLogs } from "@/db/schema/audit";
import { events } from "@/db/schema/events";
import { type DeskKey, EventStore } from "@/server/mesh/event-store";
import { CountersignError } from "@/server/platform/errors";
import type { Span } from "./merkle";
import type { EventSource } from "./verify-events";

const PAGE_SIZE = 2_000;

export type StoredLog = typeof auditLogs.$inferSelect;

export function listLogs(db: Database | Transaction): Promise<StoredLog[]> {
  return db.select().from(auditLogs).orderBy(auditLogs.id);
}

export async function logNamed(db: Database | Transaction, name: string): Promise<StoredLog> {
  const [log] = await db.select().from(auditLogs).where(eq(auditLogs.name, name));
  if (!log) throw new CountersignError("not-found", `There is no desk named ${name}.`);
  return log;
}

/** At most one page. */
export async function readEntries(db: Database | Transaction, log: number, { start, end }: Span): Promise<string[]> {
  const { entry, index } = auditEntries;
  const rows = await db
    .select({ entry })
    .from(auditEntries)
    .where(and(eq(auditEntries.log, log), gte(index, start), lt(index, end)))
    .orderBy(index)
    .limit(PAGE_SIZE);
  return rows.map((row) => row.entry);
}

export async function* entryPages(db: Database | Transaction, log: number, span: Span): AsyncGenerator<string[]> {
  for (let start = span.start; start < span.end; start += PAGE_SIZE) {
    yield await readEntries(db, log, { start, end: Math.min(span.end, start + PAGE_SIZE) });
  }
}

export async function eventHashes(
  db: Database | Transaction,
  desk: number,
  seqs: readonly number[],
): Promise<Map<number, string>> {
  const rows = await db
    .select({ seq: events.seq, hash: events.hash })
    .from(events)
    .where(and(eq(events.desk, desk), sql`${events.seq} = any(${`{${seqs}}`}::bigint[])`));
  return new Map(rows.map(({ seq, hash }) => [seq, hash]));
}

/** Every row that is stored, also any outside the range that the desk admits to. */
export function storedEvents(tx: Transaction, desk: DeskKey & { lastSeq: number }): EventSource {
  const store = new EventStore(tx, desk);
  async function* pages(): ReturnType<EventStore["pages"]> {
    yield await store.read(lt(events.seq, 1), 1);
    yield* store.pages(0, desk.lastSeq);
    yield await store.read(gte(events.seq, desk.lastSeq + 1), 1);
  }
  return { lastSeq: desk.lastSeq, pages: pages(), hashesOf: (seqs) => eventHashes(tx, desk.id, seqs) };
}

/** Every row that is stored, also any outside the range that the log's head admits to. */
export async function* storedEntries(tx: Transaction, { id, size }: StoredLog): AsyncGenerator<string[]> {
  yield await readEntries(tx, id, { start: Number.MIN_SAFE_INTEGER, end: 0 });
  yield* entryPages(tx, id, { start: 0, end: size });
  yield await readEntries(tx, id, { start: size, end: Number.MAX_SAFE_INTEGER });
}

import { and, arrayContains, desc, eq, gt, gte, lt, max, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { auditEntries, auditSubtrees } from "@/db/schema/audit";
import { events } from "@/db/schema/events";
import { locate } from "@/server/observability/graph/locate";
import { CountersignError } from "@/server/platform/errors";
import type { Span } from "./merkle";
import { describeEntries, type EntryRow, type Reader, readLeniently, type StoredEntry } from "./rows";
import { type OpenLog, type Period, spanOfEvents, spanOfPeriod } from "./seek";
import { readEntries } from "./stored-log";
import { BLOCK } from "./stored-tree";
import { termsOf } from "./terms";

const PAGE_SIZE = 50;
/** One request reads at most this many blocks. If they do not fill a page, its cursor says where to go on. */
const MAX_BLOCKS = PAGE_SIZE + 1;

export interface EntryFilter extends Period {
  kind?: string;
  actor?: string;
  /** The id of a decision, or of any event in it. */
  decision?: string;
  /** Only entries before this index. */
  cursor?: number;
}

const blocksOf = (log: OpenLog): ReturnType<typeof and> =>
  and(eq(auditSubtrees.log, log.id), eq(auditSubtrees.width, BLOCK));

/** Where the blocks whose terms are known end. */
async function indexedEnd(db: Database, log: OpenLog): Promise<number> {
  const [last] = await db
    .select({ start: max(auditSubtrees.start) })
    .from(auditSubtrees)
    .where(blocksOf(log));
  return (last?.start ?? -BLOCK) + BLOCK;
}

/** The newest parts of a span that may hold these terms, and the index from which the span has then been searched. */
async function candidates(
  db: Database,
  log: OpenLog,
  span: Span,
  terms: string[],
): Promise<{ parts: Span[]; floor: number }> {
  const tail = Math.max(span.start, await indexedEnd(db, log));
  const floor = span.end - MAX_BLOCKS * BLOCK;
  if (floor > tail) return { parts: [{ start: floor, end: span.end }], floor };

  const { start } = auditSubtrees;
  const hasTerms = terms.length > 0 ? arrayContains(auditSubtrees.terms, terms) : undefined;
  const blocks = await db
    .select({ start })
    .from(auditSubtrees)
    .where(and(blocksOf(log), gt(start, span.start - BLOCK), lt(start, span.end), hasTerms))
    .orderBy(desc(start))
    .limit(MAX_BLOCKS);
  return {
    parts: [{ start: tail, end: span.end }, ...blocks.map((block) => ({ ...block, end: block.start + BLOCK }))],
    floor: blocks[MAX_BLOCKS - 1]?.start ?? span.start,
  };
}

async function decisionSpan(db: Database, log: OpenLog, id: string): Promise<Span & { text: string }> {
  const { desk, event } = await locate(db, id);
  const { decision } = event;
  if (desk.name !== log.name) throw new CountersignError("invalid", `${id} is in the log of ${desk.name}.`);
  if (decision === null) throw new CountersignError("invalid", `${id} belongs to no decision.`);
  const own = await db
    .select({ seq: events.seq })
    .from(events)
    .where(and(eq(events.desk, desk.id), eq(events.decision, decision)));
  const last = own.reduce((highest, { seq }) => Math.max(highest, seq), decision);
  return { ...(await spanOfEvents(db, log, decision, last)), text: `"decision":${decision},` };
}

async function search(
  db: Database,
  log: OpenLog,
  filter: EntryFilter,
): Promise<{ found: StoredEntry[]; next?: number }> {
  const period = await spanOfPeriod(db, log, filter);
  const decision = filter.decision ? await decisionSpan(db, log, filter.decision) : undefined;
  const span = {
    start: Math.max(period.start, decision?.start ?? 0),
    end: Math.min(period.end, decision?.end ?? log.size, filter.cursor ?? log.size),
  };
  const terms = termsOf(filter);
  const texts = [
    filter.kind && `"kind":${JSON.stringify(filter.kind)}`,
    filter.actor && JSON.stringify(filter.actor),
    decision?.text,
  ];
  const { parts, floor } = await candidates(db, log, span, terms);

  const { index, entry } = auditEntries;
  const within = ({ start, end }: Span): ReturnType<typeof and> =>
    and(eq(auditEntries.log, log.id), gte(index, Math.max(start, span.start)), lt(index, Math.min(end, span.end)));
  const found: StoredEntry[] = [];
  for (const part of parts) {
    const rows = await db
      .select({ index, entry })
      .from(auditEntries)
      .where(and(within(part), ...texts.map((text) => (text ? sql`strpos(${entry}, ${text}) > 0` : undefined))))
      .orderBy(desc(index))
      .limit(PAGE_SIZE + 1 - found.length);
    found.push(...rows);
    if (found.length > PAGE_SIZE) break;
  }
  const page = found.slice(0, PAGE_SIZE);
  return {
    // The text may also stand in another field, as when a person is named but did not act.
    found: page.filter((row) => terms.every((term) => termsOf(readLeniently(row.entry)).includes(term))),
    next: found.length > PAGE_SIZE ? page.at(-1)?.index : floor > span.start ? floor : undefined,
  };
}

/** A page of entries, newest first. `next` is the cursor of the following page. */
export async function browseEntries(
  db: Database,
  log: OpenLog,
  filter: EntryFilter,
  reader: Reader,
): Promise<{ rows: EntryRow[]; next: number | undefined }> {
  const { found, next } = await search(db, log, filter);
  return { rows: await describeEntries(db, log, found, reader), next };
}

/** The kinds and actors that a log holds. */
export async function filterChoices(db: Database, log: OpenLog): Promise<{ kinds: string[]; actors: string[] }> {
  const indexed = await db
    .selectDistinct({ term: sql<string>`unnest(${auditSubtrees.terms})` })
    .from(auditSubtrees)
    .where(blocksOf(log));
  const tail = await readEntries(db, log.id, { start: await indexedEnd(db, log), end: log.size });
  const terms = [...new Set([...indexed.map(({ term }) => term), ...tail.map(readLeniently).flatMap(termsOf)])].sort();
  const under = (prefix: string): string[] =>
    terms.filter((term) => term.startsWith(prefix)).map((term) => term.slice(prefix.length));
  return { kinds: under("kind:"), actors: under("actor:") };
}

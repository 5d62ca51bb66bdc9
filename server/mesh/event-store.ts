import { and, eq, gt, inArray, lte, type SQL, sql } from "drizzle-orm";
import { copyBatches, insertRows } from "@/db/bulk";
import type { Database, Transaction } from "@/db/client";
import { eventShapes, events } from "@/db/schema/events";
import { required } from "@/server/platform/errors";
import type { DeskEvent } from "./event";

const PAGE_SIZE = 5_000;

/** An event with its payload as it was hashed. */
export interface Recorded {
  event: DeskEvent;
  json: string;
}

export interface DeskKey {
  id: number;
  name: string;
}

type Shape = Pick<
  DeskEvent,
  "space" | "type" | "kind" | "domain" | "tags" | "source" | "classification" | "hypothetical"
>;

type EventRow = typeof events.$inferSelect;

function shapeOf({ space, type, kind, domain, tags, source, classification, hypothetical }: Shape): Shape {
  return { space, type, kind, domain, tags, source, classification, hypothetical };
}

/** For two of one type, which fixes their kind and domain. */
function isSameShape(a: Shape, b: Shape): boolean {
  return (
    a.source === b.source &&
    a.space === b.space &&
    a.classification === b.classification &&
    a.hypothetical === b.hypothetical &&
    a.tags.length === b.tags.length &&
    a.tags.every((tag, place) => tag === b.tags[place])
  );
}

/** One desk's events in Postgres. */
export class EventStore {
  private readonly shapes = new Map<number, Shape>();
  /** By event type. */
  private readonly codes = new Map<string, (Shape & { code: number })[]>();

  constructor(
    private readonly db: Database | Transaction,
    private readonly desk: DeskKey,
  ) {}

  /**
   * Only the desk's writer appends, and `next` writes the rest of its commit. If that transaction fails, it must start
   * over with a new store.
   */
  async append(tx: Transaction, chunks: Iterable<readonly Recorded[]>, next: () => Promise<void>): Promise<void> {
    if (this.shapes.size === 0) await this.loadShapes(tx);
    const known = this.shapes.size;
    await copyBatches(tx, events, this.rowsOf(chunks), () => {
      const added = [...this.shapes].slice(known);
      const rows = added.map(([code, shape]) => ({ ...shape, tags: [...shape.tags], desk: this.desk.id, code }));
      return Promise.all([insertRows(tx, eventShapes, rows), next()]);
    });
  }

  bySeq(seqs: readonly number[]): Promise<Recorded[]> {
    return this.read(inArray(events.seq, [...seqs]));
  }

  inDecision(decision: number, limit?: number): Promise<Recorded[]> {
    return this.read(eq(events.decision, decision), limit);
  }

  /** The log in order, a page at a time. */
  async *pages(after: number, through: number): AsyncGenerator<Recorded[]> {
    for (let from = after; from < through; from += PAGE_SIZE) {
      yield await this.read(and(gt(events.seq, from), lte(events.seq, Math.min(through, from + PAGE_SIZE))));
    }
  }

  /** The desk's events that meet a condition, in order. */
  async read(condition: SQL | undefined, limit = Number.MAX_SAFE_INTEGER): Promise<Recorded[]> {
    // In the forms that the code needs, since Drizzle's mapping of rows costs as much as hashing them.
    const rows = await this.db.execute<EventRow>(sql`
      select seq::float8, decision::float8, time::float8, recorded_at::float8 as "recordedAt", confidence,
        encode(hash, 'hex') as hash, subject, shape, parents, payload::text
      from ${events} where ${and(eq(events.desk, this.desk.id), condition)} order by ${events.seq} limit ${limit}`);
    if (rows.some(({ shape }) => !this.shapes.has(shape))) await this.loadShapes(this.db);
    return rows.map(({ seq, decision, time, recordedAt, confidence, hash, subject, shape, parents, payload }) => {
      const { space, type, kind, domain, tags, source, classification, hypothetical } = required(
        this.shapes.get(shape),
        `shape of event ${seq}`,
      );
      // One plain literal: built from spreads, events cost several times as much to make and to collect.
      const event = {
        desk: this.desk.name,
        seq,
        decision,
        subject,
        space,
        type,
        kind,
        domain,
        tags,
        source,
        causedBy: parents.map((distance) => seq - distance),
        confidence,
        classification,
        hypothetical,
        time,
        recordedAt,
        payload: JSON.parse(payload) as unknown,
        hash,
      };
      return { event, json: payload };
    });
  }

  private *rowsOf(chunks: Iterable<readonly Recorded[]>): Generator<(typeof events.$inferInsert)[]> {
    const desk = this.desk.id;
    for (const records of chunks) {
      yield records.map(({ event, json }) => {
        const { seq, decision, time, recordedAt, confidence, hash, subject } = event;
        const shape = this.codeOf(event);
        const parents = event.causedBy.map((parent) => seq - parent);
        return { seq, decision, time, recordedAt, confidence, desk, shape, hash, subject, parents, payload: json };
      });
    }
  }

  private codeOf(shape: Shape): number {
    const known = this.codes.get(shape.type)?.find((candidate) => isSameShape(candidate, shape));
    return known?.code ?? this.learn(this.shapes.size, shape);
  }

  private async loadShapes(db: Database | Transaction): Promise<void> {
    for (const row of await db.select().from(eventShapes).where(eq(eventShapes.desk, this.desk.id)))
      this.learn(row.code, row as Shape);
  }

  private learn(code: number, shape: Shape): number {
    if (this.shapes.has(code)) return code;
    this.shapes.set(code, shapeOf(shape));
    this.codes.getOrInsert(shape.type, []).push({ ...shapeOf(shape), code });
    return code;
  }
}

import { and, eq, getTableColumns, gt, inArray, lte, type SQL, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { copyInto } from "@/db/copy";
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

function shapeOf({ space, type, kind, domain, tags, source, classification, hypothetical }: Shape): Shape {
  return { space, type, kind, domain, tags, source, classification, hypothetical };
}

/** A type fixes its kind and domain. */
function shapeKey({ type, source, space, classification, hypothetical, tags }: Shape): string {
  return `${type} ${source} ${space} ${classification} ${hypothetical} ${tags.join("\n")}`;
}

/** One desk's events in Postgres. */
export class EventStore {
  private readonly shapes = new Map<number, Shape>();
  private readonly codes = new Map<string, number>();

  constructor(
    private readonly db: Database | Transaction,
    private readonly desk: DeskKey,
  ) {}

  /** Only the desk's writer appends. If its transaction fails, it must start over with a new store. */
  async append(tx: Transaction, records: readonly Recorded[]): Promise<void> {
    if (this.shapes.size === 0) await this.loadShapes(tx);
    const desk = this.desk.id;
    const newShapes: (typeof eventShapes.$inferInsert)[] = [];
    const rows = records.map(({ event, json }) => {
      let shape = this.codes.get(shapeKey(event));
      if (shape === undefined) {
        shape = this.shapes.size;
        this.learn(shape, event);
        newShapes.push({ ...shapeOf(event), tags: [...event.tags], desk, code: shape });
      }
      const { seq, decision, time, recordedAt, confidence, hash, subject } = event;
      const parents = event.causedBy.map((parent) => seq - parent);
      return { seq, decision, time, recordedAt, confidence, desk, shape, hash, subject, parents, payload: json };
    });
    await copyInto(tx, eventShapes, newShapes);
    await copyInto(tx, events, rows);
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
    const rows = await this.db
      .select({ ...getTableColumns(events), payload: sql<string>`${events.payload}::text` })
      .from(events)
      .where(and(eq(events.desk, this.desk.id), condition))
      .orderBy(events.seq)
      .limit(limit);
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

  private async loadShapes(db: Database | Transaction): Promise<void> {
    for (const row of await db.select().from(eventShapes).where(eq(eventShapes.desk, this.desk.id)))
      this.learn(row.code, row as Shape);
  }

  private learn(code: number, shape: Shape): void {
    this.shapes.set(code, shapeOf(shape));
    this.codes.set(shapeKey(shape), code);
  }
}

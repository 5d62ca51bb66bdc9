import { setImmediate } from "node:timers/promises";
import { and, eq, getTableName, isNull, type SQL, sql } from "drizzle-orm";
import type { PostgresError } from "postgres";
import { insertRows } from "@/db/bulk";
import { type Database, driverOf, type Transaction } from "@/db/client";
import { assertRoomInHome } from "@/db/disk";
import { auditEntries, auditLogs } from "@/db/schema/audit";
import { desks, snapshots } from "@/db/schema/desks";
import { events } from "@/db/schema/events";
import { inbox } from "@/db/schema/inbox";
import { outbox } from "@/db/schema/outbox";
import type { DeskEvent } from "@/server/mesh/event";
import { type DeskKey, EventStore, type Recorded } from "@/server/mesh/event-store";
import type { Delivery } from "@/server/mesh/outbox";
import { type ChainHead, extendChain } from "@/server/observability/audit/chain";
import { CountersignError, required } from "@/server/platform/errors";
import { announce, isNewsworthy } from "./announce";
import { COMMITTED, SEND_LOCK } from "./channels";
import { recordResult } from "./inbox";
import { READ_MODELS } from "./read-models/all";
import { TableChanges } from "./read-models/table-changes";
import { type Commit, type DeskStore, overtaken } from "./store";
import type { DeskSummary } from "./summary";

const UNIQUE_VIOLATION = "23505";
/** Few enough to fit in the socket's buffer, so that sending them does not wait for the database. */
const CHUNK_EVENTS = 100;

const eventsOf = (records: readonly Recorded[]): DeskEvent[] => records.map(({ event }) => event);

/** All that the rest of a commit needs of its events. */
interface Digest {
  count: number;
  tables: TableChanges;
  news: DeskEvent[];
}

/**
 * Runs the commit's work, and takes its events out of the batch a few decisions at a time. Events that were kept until
 * the commit would outlive a garbage collection, which copies them.
 */
function* chunksOf({ batch: { records }, work }: Commit, digest: Digest): Generator<Recorded[]> {
  function take(): Recorded[] {
    const events = eventsOf(records);
    digest.count += events.length;
    digest.tables.add(events);
    digest.news.push(...events.filter(isNewsworthy));
    return records.splice(0);
  }
  for (const _ of work) if (records.length >= CHUNK_EVENTS) yield take();
  yield take();
}

export class PostgresStore implements DeskStore {
  private readonly eventStore: EventStore;
  private readonly waitingCommands: { execute: DeskStore["commands"] };
  private lastSeq = 0;
  private log: ChainHead & { id: number } = { id: 0, size: 0, head: null };

  constructor(
    private readonly db: Database,
    private readonly desk: DeskKey,
  ) {
    this.eventStore = new EventStore(db, desk);
    this.waitingCommands = db
      .select({ id: inbox.id, command: inbox.command })
      .from(inbox)
      .where(and(eq(inbox.desk, desk.id), isNull(inbox.result)))
      .orderBy(inbox.id)
      .prepare("waiting-commands");
  }

  async load(): ReturnType<DeskStore["load"]> {
    const { id, name } = this.desk;
    const { row, snapshot, waiting } = await this.db.transaction(
      async (tx) => {
        this.log = required((await tx.select().from(auditLogs).where(eq(auditLogs.name, name)))[0], "audit log");
        return {
          row: required((await tx.select().from(desks).where(eq(desks.id, id)))[0], "desk"),
          snapshot: (await tx.select().from(snapshots).where(eq(snapshots.desk, id)))[0] ?? null,
          waiting: await tx
            .select()
            .from(outbox)
            .where(eq(outbox.desk, id))
            .orderBy(outbox.seq, outbox.agent, outbox.subscription),
        };
      },
      { isolationLevel: "repeatable read" },
    );
    this.lastSeq = row.lastSeq;
    const undelivered = await this.events(waiting.map(({ seq }) => seq));
    return {
      snapshot,
      summary: row.summary as DeskSummary | null,
      outbox: waiting.map(({ seq, agent, subscription, attempts }) => {
        const event = required(
          undelivered.find((candidate) => candidate.seq === seq),
          `event ${seq}`,
        );
        return { event, agent, subscription, attempts, recovered: true };
      }),
    };
  }

  async *eventsAfter(seq: number): AsyncGenerator<DeskEvent[]> {
    for await (const page of this.eventStore.pages(seq, this.lastSeq)) yield eventsOf(page);
  }

  async events(seqs: readonly number[]): Promise<DeskEvent[]> {
    return eventsOf(await this.eventStore.bySeq(seqs));
  }

  async decision(seq: number): Promise<DeskEvent[]> {
    return eventsOf(await this.eventStore.inDecision(seq));
  }

  commands(): ReturnType<DeskStore["commands"]> {
    return this.waitingCommands.execute();
  }

  async commit(commit: Commit): Promise<void> {
    assertRoomInHome();
    const digest: Digest = { count: 0, tables: new TableChanges(READ_MODELS, this.desk.id), news: [] };
    try {
      await this.db.transaction((tx) =>
        this.eventStore.append(tx, chunksOf(commit, digest), () => this.writeRest(tx, commit, digest)),
      );
    } catch (error) {
      const { code, table_name: table } = error as Partial<PostgresError>;
      throw code === UNIQUE_VIOLATION && table === getTableName(events) ? overtaken() : error;
    }
  }

  async saveAttempts(delivery: Delivery): Promise<void> {
    await this.db.update(outbox).set({ attempts: delivery.attempts }).where(this.rowOf(delivery));
  }

  unlessInterrupted(begin: () => void): Promise<boolean> {
    const { id } = this.desk;
    return this.db.$client.begin(async (tx) => {
      const [, clear] = await Promise.all([
        // Whoever sends an urgent command holds this lock until it commits.
        tx`select pg_advisory_xact_lock(${SEND_LOCK}, ${id})`,
        tx`select from desks where id = ${id} and last_seq = ${this.lastSeq}
          and not exists (select from inbox where desk = ${id} and result is null and urgent)`,
      ]);
      if (clear.length > 0) begin();
      return clear.length > 0;
    });
  }

  /** All that goes with the events. No statement waits for another's answer, so together they cost one round trip. */
  private async writeRest(tx: Transaction, commit: Commit, digest: Digest): Promise<void> {
    await Promise.all([
      ...digest.tables.touched.map((rows) => rows.write(tx)),
      // The pause lets those leave, so that the database works on them while the rest are made.
      setImmediate().then(() => this.writeStanding(tx, commit, digest)),
    ]);
  }

  private async writeStanding(tx: Transaction, { batch, outcome }: Commit, { count, news }: Digest): Promise<void> {
    const { id: desk } = this.desk;
    const { id: log, size } = this.log;
    const { summary, snapshot } = outcome();
    const { entries, to } = extendChain(this.desk.name, this.log, batch.audit);
    await Promise.all([
      this.advanceHeads(tx, this.lastSeq + count, to, summary),
      insertRows(
        tx,
        auditEntries,
        entries.map((entry, offset) => ({ log, index: size + offset, entry })),
      ),
      announce(tx, this.desk, news),
      ...batch.acknowledged.map((delivery) =>
        tx.delete(outbox).where(this.rowOf(delivery)).prepare("acknowledge").execute(),
      ),
      insertRows(
        tx,
        outbox,
        batch.deliveries.map((delivery) => ({ ...delivery, desk, seq: delivery.event.seq })),
      ),
      ...batch.results.map(async ({ id, result }) => {
        if (!(await recordResult(tx, id, result))) throw new CountersignError("conflict", "A command was withdrawn.");
      }),
      snapshot &&
        tx
          .insert(snapshots)
          .values({ desk, ...snapshot })
          .onConflictDoUpdate({ target: snapshots.desk, set: { seq: snapshot.seq, body: sql`excluded.body` } }),
    ]);
  }

  /** The comparison is what keeps a writer that has lost its lock from appending. */
  private async advanceHeads(tx: Transaction, lastSeq: number, to: ChainHead, summary: DeskSummary): Promise<void> {
    const advanced = await driverOf(tx)`
      with desk as (
        update desks set last_seq = ${lastSeq}, summary = ${JSON.stringify(summary)}, committed_at = clock_timestamp()
        where id = ${this.desk.id} and last_seq = ${this.lastSeq} and archived_at is null returning name
      ), log as (
        update audit_logs set size = ${to.size}, head = decode(${to.head}, 'hex') where id = ${this.log.id}
      )
      select pg_notify(${COMMITTED}, name) from desk`;
    if (advanced.length === 0) throw overtaken();
    // Should the commit fail after all, this store is not used again.
    this.lastSeq = lastSeq;
    this.log = { ...this.log, ...to };
  }

  private rowOf({ event, agent, subscription }: Delivery): SQL | undefined {
    return and(
      eq(outbox.desk, this.desk.id),
      eq(outbox.seq, event.seq),
      eq(outbox.agent, agent),
      eq(outbox.subscription, subscription),
    );
  }
}

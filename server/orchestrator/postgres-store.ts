import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { copyInto } from "@/db/copy";
import { auditEntries, auditLogs } from "@/db/schema/audit";
import { desks, snapshots } from "@/db/schema/desks";
import { inbox } from "@/db/schema/inbox";
import { outbox } from "@/db/schema/outbox";
import type { DeskEvent } from "@/server/mesh/event";
import { type DeskKey, EventStore, type Recorded } from "@/server/mesh/event-store";
import type { Delivery } from "@/server/mesh/outbox";
import { type ChainHead, extendChain } from "@/server/observability/audit/chain";
import { CountersignError, required } from "@/server/platform/errors";
import { announce } from "./announce";
import { COMMITTED, SEND_LOCK } from "./channels";
import { recordResult } from "./inbox";
import { READ_MODELS } from "./read-models/all";
import type { Batch, DeskStore, StoredSnapshot } from "./store";
import type { DeskSummary } from "./summary";

const eventsOf = (records: readonly Recorded[]): DeskEvent[] => records.map(({ event }) => event);

export class PostgresStore implements DeskStore {
  private readonly eventStore: EventStore;
  private lastSeq = 0;
  private log: ChainHead & { id: number } = { id: 0, size: 0, head: null };

  constructor(
    private readonly db: Database,
    private readonly desk: DeskKey,
  ) {
    this.eventStore = new EventStore(db, desk);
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
    const events = await this.events(waiting.map(({ seq }) => seq));
    return {
      snapshot,
      summary: row.summary as DeskSummary | null,
      outbox: waiting.map(({ seq, agent, subscription, attempts }) => {
        const event = required(
          events.find((candidate) => candidate.seq === seq),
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
    return this.db
      .select({ id: inbox.id, command: inbox.command })
      .from(inbox)
      .where(and(eq(inbox.desk, this.desk.id), isNull(inbox.result)))
      .orderBy(inbox.id);
  }

  async commit(batch: Batch, summary: DeskSummary, snapshot: StoredSnapshot | null): Promise<void> {
    const { id: desk } = this.desk;
    const lastSeq = this.lastSeq + batch.records.length;
    const { entries, to } = extendChain(this.desk.name, this.log, batch.audit);
    await this.db.transaction(async (tx) => {
      await this.advanceHeads(tx, lastSeq, to, summary);
      await this.eventStore.append(tx, batch.records);
      await copyInto(
        tx,
        auditEntries,
        entries.map((entry, offset) => ({ log: this.log.id, index: this.log.size + offset, entry })),
      );
      const events = eventsOf(batch.records);
      for (const model of READ_MODELS) await model.write(tx, desk, events);
      await announce(tx, this.desk, events);

      for (const delivery of batch.acknowledged) await tx.delete(outbox).where(this.rowOf(delivery));
      await copyInto(
        tx,
        outbox,
        batch.deliveries.map((delivery) => ({ ...delivery, desk, seq: delivery.event.seq })),
      );
      for (const { id, result } of batch.results) {
        if (!(await recordResult(tx, id, result))) throw new CountersignError("conflict", "A command was withdrawn.");
      }
      if (snapshot)
        await tx
          .insert(snapshots)
          .values({ desk, ...snapshot })
          .onConflictDoUpdate({ target: snapshots.desk, set: { seq: snapshot.seq, body: sql`excluded.body` } });
    });
    this.lastSeq = lastSeq;
    this.log = { ...this.log, ...to };
  }

  async saveAttempts(delivery: Delivery): Promise<void> {
    await this.db.update(outbox).set({ attempts: delivery.attempts }).where(this.rowOf(delivery));
  }

  unlessInterrupted(begin: () => void): Promise<boolean> {
    const { id } = this.desk;
    return this.db.transaction(async (tx) => {
      // Whoever sends an urgent command holds this lock until it commits.
      await tx.execute(sql`select pg_advisory_xact_lock(${SEND_LOCK}, ${id})`);
      const urgent = tx
        .select({ id: inbox.id })
        .from(inbox)
        .where(and(eq(inbox.desk, id), isNull(inbox.result), eq(inbox.urgent, true)));
      const clear = await tx.execute(
        sql`select from ${desks} where id = ${id} and last_seq = ${this.lastSeq} and not exists ${urgent}`,
      );
      if (clear.length > 0) begin();
      return clear.length > 0;
    });
  }

  /** First in the transaction, so that a writer that has been overtaken learns it before it writes anything. */
  private async advanceHeads(
    tx: Transaction,
    lastSeq: number,
    { size, head }: ChainHead,
    summary: DeskSummary,
  ): Promise<void> {
    const advanced = await tx.execute(sql`
      with desk as (
        update desks set last_seq = ${lastSeq}, summary = ${JSON.stringify(summary)}, committed_at = now()
        where id = ${this.desk.id} and last_seq = ${this.lastSeq} and archived_at is null returning name
      ), log as (
        update audit_logs set size = ${size}, head = decode(${head}, 'hex') where id = ${this.log.id}
      )
      select pg_notify(${COMMITTED}, name) from desk`);
    if (advanced.length === 0) throw new CountersignError("conflict", "Another writer has taken over this desk.");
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

import type { DeskEvent } from "@/server/mesh/event";
import type { Recorded } from "@/server/mesh/event-store";
import type { Delivery } from "@/server/mesh/outbox";
import { type ChainHead, extendChain } from "@/server/observability/audit/chain";
import type { Command, CommandResult } from "@/server/orchestrator/commands";
import { isUrgent } from "@/server/orchestrator/inbox";
import { type DeskStore, overtaken, type StoredSnapshot } from "@/server/orchestrator/store";
import type { DeskSummary } from "@/server/orchestrator/summary";
import type { PaperLedger, PaperOrder } from "@/server/trading/brokers/paper";

const deliveryKey = ({ event, agent }: Delivery) => `${event.seq} ${agent}`;
const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** What Postgres would hold for one desk. It outlives the stores made from it, as a database outlives a process. */
export class MemoryDatabase {
  records: Recorded[] = [];
  entries: string[] = [];
  head: ChainHead = { size: 0, head: null };
  outbox = new Map<string, Delivery>();
  inbox: { id: number; command: Command; result?: CommandResult }[] = [];
  snapshot: StoredSnapshot | null = null;
  summary: DeskSummary | null = null;
  paperOrders = new Map<string, PaperOrder>();
  private unwrapped: DeskEvent[] = [];

  constructor(readonly name: string) {}

  get events(): DeskEvent[] {
    if (this.unwrapped.length !== this.records.length) this.unwrapped = this.records.map(({ event }) => event);
    return this.unwrapped;
  }

  enqueue(command: Command) {
    const entry: MemoryDatabase["inbox"][number] = { id: this.inbox.length + 1, command: throughJson(command) };
    this.inbox.push(entry);
    return entry;
  }

  ledger(): PaperLedger {
    const orders = this.paperOrders;
    return {
      add: async (order) =>
        !orders.has(order.clientId) && Boolean(orders.set(order.clientId, { ...order, cancelled: false })),
      find: async (clientId) => orders.get(clientId),
      placedOn: async (date) => [...orders.values()].filter((order) => order.date === date),
      markCancelled: async (clientId) => void Object.assign(orders.get(clientId) ?? {}, { cancelled: true }),
    };
  }

  store(): DeskStore {
    let lastSeq = 0;
    const waiting = () => this.inbox.filter(({ result }) => !result);
    return {
      load: async () => {
        lastSeq = this.records.length;
        const outbox = [...this.outbox.values()].map((delivery) => ({ ...throughJson(delivery), recovered: true }));
        return { snapshot: this.snapshot, summary: this.summary, outbox };
      },
      eventsAfter: (seq) => pageOf(this.events.slice(seq, lastSeq)),
      events: async (seqs) => this.events.filter(({ seq }) => seqs.includes(seq)),
      decision: async (seq) => this.events.filter(({ decision }) => decision === seq),
      commands: async () => waiting(),
      commit: async ({ batch, work, outcome }) => {
        Array.from(work);
        const { summary, snapshot } = outcome();
        if (lastSeq !== this.records.length) throw overtaken();
        const { entries, to } = extendChain(this.name, this.head, batch.audit);
        for (const record of batch.records) this.records.push(record);
        this.entries.push(...entries);
        this.head = to;
        for (const delivery of batch.acknowledged) this.outbox.delete(deliveryKey(delivery));
        for (const delivery of batch.deliveries) this.outbox.set(deliveryKey(delivery), throughJson(delivery));
        for (const { id, result } of batch.results) Object.assign(this.inbox[id - 1] ?? {}, { result });
        this.summary = throughJson(summary);
        this.snapshot = snapshot ?? this.snapshot;
        lastSeq = this.records.length;
      },
      saveAttempts: async (delivery) => void this.outbox.set(deliveryKey(delivery), throughJson(delivery)),
      unlessInterrupted: async (begin) => {
        const isClear = lastSeq === this.records.length && !waiting().some(({ command }) => isUrgent(command));
        if (isClear) begin();
        return isClear;
      },
    };
  }
}

async function* pageOf(events: DeskEvent[]) {
  yield events;
}

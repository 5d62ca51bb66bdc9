import { type Attempt, DeadLettered } from "@/server/mesh/events";
import type { Input } from "@/server/mesh/input";
import { type Delivery, type RelayPorts, relay } from "@/server/mesh/outbox";
import type { StateReader } from "@/server/mesh/projection";
import { auditRecords } from "@/server/observability/audit/records";
import type { Answer } from "@/server/workspace/agent";
import type { CommandResult } from "./commands";
import { type Blueprint, draftsOf, meshAgent, Runtime, type Saved, type Turn } from "./runtime";
import { SlowCalls } from "./slow-calls";
import { type DeskStore, emptyBatch, type StoredSnapshot } from "./store";
import type { DeskSummary } from "./summary";

/** Raise this when a projection changes its form. Desks then rebuild their state from their logs. */
const SNAPSHOT_FORMAT = 1;
/** At most this many events are replayed at a restart. */
const SNAPSHOT_EVERY = 50_000;
const NEVER = new AbortController().signal;

export interface WriterPorts extends Omit<RelayPorts, "saveAttempts"> {
  snapshotEvery?: number;
  /** Abandons slow work, which stays in the outbox for the next writer. */
  stopping?: AbortSignal;
  /** On a live desk, the quotes that a gate should see before a command or a slow answer reaches it. */
  freshPrices?(state: StateReader): Input;
}

/** Undefined where the state must be rebuilt from the log instead. */
export function usableSnapshot(snapshot: StoredSnapshot | null, { projections }: Blueprint): Saved | undefined {
  const parsed = snapshot && (JSON.parse(snapshot.body) as Saved & { format: number });
  const isUsable = parsed?.format === SNAPSHOT_FORMAT && projections.every(({ name }) => name in parsed.state);
  return isUsable ? parsed : undefined;
}

/** The commit loop: it collects turns into a batch, commits it, and only then lets anything leave the process. */
export class Writer {
  private batch = emptyBatch();
  private committedSeq: number;
  private readonly slowCalls = new SlowCalls((delivery) => this.send(delivery));

  private constructor(
    readonly runtime: Runtime,
    private readonly store: DeskStore,
    private readonly ports: WriterPorts,
    private outbox: Delivery[],
    private snapshotSeq: number,
  ) {
    this.committedSeq = runtime.saved.seq;
  }

  static async restore(name: string, blueprint: Blueprint, store: DeskStore, ports: WriterPorts): Promise<Writer> {
    const { snapshot, outbox, summary } = await store.load();
    const runtime = new Runtime(name, blueprint, ports.now, usableSnapshot(snapshot, blueprint));
    const from = runtime.saved.seq;
    for await (const page of store.eventsAfter(from)) for (const event of page) runtime.replay(event);
    Object.assign(runtime.counts, summary?.mesh);
    Object.assign(runtime.latency.meanMs, summary?.latencyMs);
    for (const delivery of outbox) {
      const subscription = runtime.workspace.find(delivery.agent, delivery.subscription)?.subscription;
      if (subscription?.mode === "remote" && subscription.slow) runtime.slowWork.add(delivery);
    }
    return new Writer(runtime, store, ports, outbox, from);
  }

  get uncommitted(): number {
    return this.runtime.saved.seq - this.committedSeq;
  }

  get hasMail(): boolean {
    return this.outbox.length + this.batch.deliveries.length > 0;
  }

  take(input: Input): Turn {
    return this.add(this.runtime.take(input));
  }

  add(turn: Turn): Turn {
    const { records, audit, deliveries } = this.batch;
    for (const record of turn.records) records.push(record);
    audit.push(
      ...auditRecords(
        turn.records.map(({ event }) => event),
        this.runtime.types,
      ),
    );
    deliveries.push(...turn.deliveries);
    return turn;
  }

  refreshPrices(): void {
    const prices = this.ports.freshPrices?.(this.runtime.state);
    if (prices?.drafts.length) this.take(prices);
  }

  answerCommand(id: number, result: CommandResult): void {
    this.batch.results.push({ id, result });
  }

  get hasChanges(): boolean {
    const { records, acknowledged, results } = this.batch;
    return records.length + acknowledged.length + results.length > 0;
  }

  /** `work` takes further inputs for the same batch, while the store writes what is there. */
  async commit(summarise: () => DeskSummary, work: Iterable<void> = []): Promise<void> {
    const { batch } = this;
    await this.store.commit({ batch, work, outcome: () => ({ summary: summarise(), snapshot: this.dueSnapshot() }) });
    this.outbox.push(...batch.deliveries);
    this.batch = emptyBatch();
    this.committedSeq = this.runtime.saved.seq;
  }

  /** Delivers what is committed and takes in the answers. Returns false if it was interrupted. */
  async relayOutbox(): Promise<boolean> {
    const { slowWork } = this.runtime;
    for (const delivery of this.outbox.filter((row) => !slowWork.has(row))) {
      const input = await this.send(delivery);
      if (!input) return false;
      this.acknowledge(delivery, input);
    }
    // Quick work always goes first, and slow answers go in the log's order, so that timing changes no result.
    while (this.batch.deliveries.every((row) => slowWork.has(row))) {
      const [oldest] = this.outbox;
      this.slowCalls.begin(this.outbox);
      // Work that waits for a commit should begin before anything is waited for.
      const input = oldest && (await this.slowCalls.answerTo(oldest, this.batch.deliveries.length === 0));
      if (!input) break;
      this.acknowledge(oldest, input);
      if (this.outbox.length > 0 && !this.slowCalls.hasAnswered(this.outbox[0])) break;
    }
    return true;
  }

  private dueSnapshot(): StoredSnapshot | null {
    const { saved } = this.runtime;
    if (saved.seq - this.snapshotSeq < (this.ports.snapshotEvery ?? SNAPSHOT_EVERY)) return null;
    this.snapshotSeq = saved.seq;
    return { seq: saved.seq, body: JSON.stringify({ ...saved, format: SNAPSHOT_FORMAT }) };
  }

  private acknowledge(delivery: Delivery, answer: Input): void {
    if (this.runtime.slowWork.has(delivery)) this.refreshPrices();
    this.runtime.slowWork.delete(delivery);
    this.take(answer);
    this.batch.acknowledged.push(delivery);
    this.outbox = this.outbox.filter((row) => row !== delivery);
  }

  /** The answer as an input, or undefined if a halt or a stop came between. */
  private async send(delivery: Delivery): Promise<Input | undefined> {
    const { event, attempts } = delivery;
    const { agent, subscription } = this.runtime.workspace.find(delivery.agent, delivery.subscription) ?? {};
    const deadLetter = (failures: Attempt[]): Input => {
      const letter = { agent: delivery.agent, subscription: delivery.subscription, attempts: failures };
      return { publisher: meshAgent, drafts: [DeadLettered.draft(letter)], causedBy: [event] };
    };
    // A restart with other settings can take an agent off its model.
    if (!agent || subscription?.mode !== "remote")
      return deadLetter([{ at: this.ports.now(), error: `${delivery.agent} no longer takes ${event.type} this way` }]);

    const { stopping = NEVER } = this.ports;
    const send = async (): Promise<Answer | "interrupted"> => {
      let sending: Promise<Answer | "interrupted"> | undefined;
      const begin = (): void => {
        sending = subscription
          .send(delivery, this.runtime.contextFor(agent), stopping)
          .catch((error: unknown) => (subscription.slow && stopping.aborted ? "interrupted" : Promise.reject(error)));
        // It is awaited below. Until then, a failure must not count as unhandled.
        sending.catch(() => {});
      };
      if (!subscription.acts) begin();
      else if (!(await this.store.unlessInterrupted(begin))) return "interrupted";
      return sending;
    };
    const answered = this.runtime.latency.start(agent.id);
    const sent = await relay(delivery, send, { ...this.ports, saveAttempts: () => this.store.saveAttempts(delivery) });
    if (sent?.answer === "interrupted") return undefined;
    answered();
    return sent ? { publisher: agent, drafts: draftsOf(sent.answer), causedBy: [event] } : deadLetter(attempts);
  }
}

import type { DeskEvent } from "@/server/mesh/event";
import type { Recorded } from "@/server/mesh/event-store";
import type { Delivery } from "@/server/mesh/outbox";
import type { AuditRecord } from "@/server/observability/audit/chain";
import { CountersignError } from "@/server/platform/errors";
import type { CommandResult } from "./commands";
import type { DeskSummary } from "./summary";

/** What commits together, or not at all. */
export interface Batch {
  /** A store may take these out as it writes them. */
  records: Recorded[];
  audit: AuditRecord[];
  /** Rows that enter the outbox, and rows that leave it. */
  deliveries: Delivery[];
  acknowledged: Delivery[];
  results: { id: number; result: CommandResult }[];
}

export function emptyBatch(): Batch {
  return { records: [], audit: [], deliveries: [], acknowledged: [], results: [] };
}

export interface StoredSnapshot {
  seq: number;
  body: string;
}

/** A batch on its way to the store, which runs the work that is left for it and writes events as they appear. */
export interface Commit {
  batch: Batch;
  /** Each step may add to the batch. It does no I/O, so the transaction stays short. */
  work: Iterable<void>;
  /** The desk once that work is done. */
  outcome(): { summary: DeskSummary; snapshot: StoredSnapshot | null };
}

export function overtaken(): CountersignError {
  return new CountersignError("conflict", "Another writer has taken over this desk.");
}

/** All that a desk's writer keeps. Once a call has thrown, the writer starts over from `load` on a new store. */
export interface DeskStore {
  load(): Promise<{ snapshot: StoredSnapshot | null; outbox: Delivery[]; summary: DeskSummary | null }>;
  /** Up to the last event as of `load`. */
  eventsAfter(seq: number): AsyncIterable<DeskEvent[]>;
  events(seqs: readonly number[]): Promise<DeskEvent[]>;
  decision(seq: number): Promise<DeskEvent[]>;
  /** Those that wait, oldest first. */
  commands(): Promise<{ id: number; command: unknown }[]>;
  /** Throws a conflict if another writer has committed since `load`. */
  commit(commit: Commit): Promise<void>;
  saveAttempts(delivery: Delivery): Promise<void>;
  /**
   * Calls `begin` unless an urgent command waits or another writer has taken over, and says whether it did.
   * No halt can commit between the check and the call.
   */
  unlessInterrupted(begin: () => void): Promise<boolean>;
}

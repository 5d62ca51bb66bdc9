import { MINUTE_MS } from "@/server/platform/durations";
import type { DeskEvent, EventSpec } from "./event";
import { defineProjection, type Projection } from "./projection";
import type { Publisher } from "./subscription";

export interface MeshLimits {
  dedupeWindowMs: number;
  ratePerMinute: number;
  /** Rounds of delivery that one input may set off. */
  maxDepth: number;
  /** Events that one agent may publish in answer to one input. */
  eventBudget: number;
}

export const DEFAULT_MESH_LIMITS: MeshLimits = {
  dedupeWindowMs: 24 * 60 * MINUTE_MS,
  ratePerMinute: 50_000,
  maxDepth: 200,
  eventBudget: 20_000,
};

export type DropReason = "duplicate" | "rate" | "depth" | "budget";

/** Raised in strict mode where an event would otherwise be dropped. */
export class EventRefused extends Error {
  override readonly name = "EventRefused";

  constructor(
    readonly reason: DropReason,
    type: string,
  ) {
    super(reason === "duplicate" ? `This ${type} was already published` : `${type} is over the ${reason} limit`);
  }
}

interface AdmissionState {
  minute: number;
  /** Events by publisher in that minute. */
  published: Record<string, number>;
  /** When each identity in the window was seen, oldest first. */
  recent: Record<string, number>;
  /** Identities that never expire. */
  forever: Record<string, true>;
}

/** Deduplication and rate limits. Both are folds over the log, so a restart forgets neither. */
export class Admission {
  readonly projection: Projection<AdmissionState>;

  constructor(
    types: ReadonlyMap<string, EventSpec>,
    readonly limits: MeshLimits,
  ) {
    this.projection = defineProjection<AdmissionState>(
      "admission",
      () => ({ minute: 0, published: {}, recent: {}, forever: {} }),
      (on) => [on("*", (state, event) => this.remember(state, event, types.get(event.type)))],
    );
  }

  hasSeen(state: AdmissionState, type: EventSpec, identity: string, time: number): boolean {
    const key = keyOf(type, identity);
    return key in state.forever || time - (state.recent[key] ?? -Infinity) < this.limits.dedupeWindowMs;
  }

  isOverRate(state: AdmissionState, publisher: Publisher, count: number, time: number): boolean {
    const used = state.minute === Math.floor(time / MINUTE_MS) ? (state.published[publisher.id] ?? 0) : 0;
    return used + count > (publisher.ratePerMinute ?? this.limits.ratePerMinute);
  }

  private remember(state: AdmissionState, event: DeskEvent, type: EventSpec | undefined): void {
    const minute = Math.floor(event.time / MINUTE_MS);
    if (minute !== state.minute) {
      const oldest = event.time - this.limits.dedupeWindowMs;
      state.recent = Object.fromEntries(Object.entries(state.recent).filter(([, seenAt]) => seenAt > oldest));
      state.published = {};
      state.minute = minute;
    }
    state.published[event.source] = (state.published[event.source] ?? 0) + 1;

    if (!type?.identity) return;
    const key = keyOf(type, type.identity(event.payload));
    if (type.once) state.forever[key] = true;
    else state.recent[key] = event.time;
  }
}

function keyOf(type: EventSpec, identity: string): string {
  return `${type.name} ${identity}`;
}

import { and, count, eq, min } from "drizzle-orm";
import type { Database } from "@/db/client";
import { events } from "@/db/schema/events";
import { outbox } from "@/db/schema/outbox";
import { MINUTE_MS } from "@/server/observability/logs/tallies";
import { desksWithWriter } from "@/server/orchestrator/manage/open-desk";
import { type DeskRecord, listDesks } from "@/server/orchestrator/registry";

const GRACE_MS = 2 * MINUTE_MS;
/** While a model or a broker has yet to answer. */
const WAITING_GRACE_MS = 15 * MINUTE_MS;
const MISSED_CYCLES = 2;
const REPLAYED = ["simulated", "imported", "folder"];

export type Pulse = "beating" | "stale" | "paused" | "held" | "finished";

export interface Heartbeat {
  desk: string;
  pulse: Pulse;
  /** On the wall clock. */
  lastAt: number;
  /** Null on a live feed, which commits only when prices give it cause. */
  everyMs: number | null;
  tradingDay: string;
  hasWriter: boolean;
  outbox: { waiting: number; since: number | null };
}

function pulseOf({ summary }: DeskRecord, beat: Omit<Heartbeat, "pulse">, now: number): Pulse {
  if (summary?.finished) return "finished";
  if (summary?.clock.paused) return "paused";
  if (summary?.clock.held) return "held";
  if (beat.everyMs === null && beat.hasWriter) return "beating";
  // The time before this process started is not the desk's silence.
  const silentMs = now - Math.max(beat.lastAt, performance.timeOrigin);
  const graceMs = beat.hasWriter && beat.outbox.waiting > 0 ? WAITING_GRACE_MS : GRACE_MS;
  return silentMs > MISSED_CYCLES * (beat.everyMs ?? 0) + graceMs ? "stale" : "beating";
}

/** Of every open paper desk. */
export async function heartbeats(db: Database, now: number): Promise<Heartbeat[]> {
  const [desks, writers, outboxes] = await Promise.all([
    listDesks(db),
    desksWithWriter(db),
    db
      .select({ desk: outbox.desk, waiting: count(), since: min(events.recordedAt) })
      .from(outbox)
      .innerJoin(events, and(eq(events.desk, outbox.desk), eq(events.seq, outbox.seq)))
      .groupBy(outbox.desk),
  ]);
  return desks
    .filter(({ kind, archivedAt }) => kind === "paper" && !archivedAt)
    .map((record) => {
      const { id, name, summary, config, committedAt, createdAt } = record;
      const { waiting = 0, since = null } = outboxes.find(({ desk }) => desk === id) ?? {};
      const beat = {
        desk: name,
        lastAt: (committedAt ?? createdAt).getTime(),
        everyMs: REPLAYED.includes(config.feed.kind) ? (summary?.clock.secondsPerDay ?? 0) * 1000 : null,
        tradingDay: summary?.date ?? "",
        hasWriter: writers.has(id),
        outbox: { waiting, since },
      };
      return { ...beat, pulse: pulseOf(record, beat, now) };
    });
}

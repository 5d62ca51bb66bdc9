import { and, count, eq, min } from "drizzle-orm";
import type { Database } from "@/db/client";
import { events } from "@/db/schema/events";
import { outbox } from "@/db/schema/outbox";
import { desksWithWriter } from "@/server/orchestrator/manage/open-desk";
import { type DeskRecord, openDesks } from "@/server/orchestrator/registry";
import { MINUTE_MS } from "@/server/platform/durations";
import { QUOTE_FEEDS } from "@/server/trading/connectors/services";
import { hoursOf, isOpen } from "@/server/trading/live/hours";
import { OTHERS_EVERY_MS } from "@/server/trading/live/worth-logging";

const GRACE_MS = 2 * MINUTE_MS;
/** While a model or a broker has yet to answer. */
const WAITING_GRACE_MS = 15 * MINUTE_MS;
const MISSED_CYCLES = 2;

export type Pulse = "beating" | "unattended" | "stale" | "paused" | "held" | "closed" | "finished";

export interface Heartbeat {
  desk: string;
  pulse: Pulse;
  /** On the wall clock. */
  lastAt: number;
  /** A live feed logs its prices at least this often. */
  everyMs: number;
  tradingDay: string;
  hasWriter: boolean;
  outbox: { waiting: number; since: number | null };
}

function pulseOf({ summary, config: { feed } }: DeskRecord, beat: Omit<Heartbeat, "pulse">, now: number): Pulse {
  if (summary?.finished) return "finished";
  if (summary?.clock.paused) return "paused";
  if (summary?.clock.held) return "held";
  const graceMs = beat.hasWriter && beat.outbox.waiting > 0 ? WAITING_GRACE_MS : GRACE_MS;
  const dueSince = now - MISSED_CYCLES * beat.everyMs - graceMs;
  if (feed.kind === "live" && beat.hasWriter) {
    const hours = hoursOf(QUOTE_FEEDS[feed.quotes].venue);
    if (!isOpen(hours, now)) return "closed";
    if (!isOpen(hours, dueSince)) return "beating";
  }
  // The time before this process started is not the desk's silence.
  if (Math.max(beat.lastAt, performance.timeOrigin) < dueSince) return "stale";
  return beat.hasWriter ? "beating" : "unattended";
}

/** Of every open paper desk. */
export async function heartbeats(db: Database, now: number): Promise<Heartbeat[]> {
  const [desks, writers, outboxes] = await Promise.all([
    openDesks(db),
    desksWithWriter(db),
    db
      .select({ desk: outbox.desk, waiting: count(), since: min(events.recordedAt) })
      .from(outbox)
      .innerJoin(events, and(eq(events.desk, outbox.desk), eq(events.seq, outbox.seq)))
      .groupBy(outbox.desk),
  ]);
  return desks.map((record) => {
    const { id, name, summary, config, committedAt, createdAt } = record;
    const { waiting = 0, since = null } = outboxes.find(({ desk }) => desk === id) ?? {};
    const beat = {
      desk: name,
      lastAt: (committedAt ?? createdAt).getTime(),
      everyMs: config.feed.kind === "live" ? OTHERS_EVERY_MS : (summary?.clock.secondsPerDay ?? 0) * 1000,
      tradingDay: summary?.date ?? "",
      hasWriter: writers.has(id),
      outbox: { waiting, since },
    };
    return { ...beat, pulse: pulseOf(record, beat, now) };
  });
}

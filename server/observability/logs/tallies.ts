import { and, desc, eq, gte, inArray, max, sql, sum } from "drizzle-orm";
import type { Database } from "@/db/client";
import { tallies } from "@/db/schema/operations";
import { MINUTE_MS } from "@/server/platform/durations";
import { type TallyName, takeTallies, tally } from "@/server/platform/tally";

const MAX_TOTALS = 100;

const total = sum(tallies.count).mapWith(Number);

function minuteOf(time: number): Date {
  return new Date(time - (time % MINUTE_MS));
}

/** Adds this thread's counts to the current minute's. If that fails, they wait for the next call. */
export async function saveTallies(db: Database, now: number): Promise<void> {
  // In one order, so that two threads cannot deadlock.
  const taken = takeTallies().sort((a, b) => `${a.name} ${a.label}`.localeCompare(`${b.name} ${b.label}`));
  if (taken.length === 0) return;
  try {
    await db
      .insert(tallies)
      .values(taken.map((row) => ({ ...row, minute: minuteOf(now) })))
      .onConflictDoUpdate({
        target: [tallies.minute, tallies.name, tallies.label],
        set: { count: sql`${tallies.count} + excluded.count` },
      });
  } catch (error) {
    for (const { name, label, count } of taken) tally(name, label, count);
    throw error;
  }
}

export interface Total {
  label: string;
  count: number;
  lastAt: Date | null;
}

/** By label since a time, most frequent first. */
export function totals(db: Database, name: TallyName, since: number): Promise<Total[]> {
  return db
    .select({ label: tallies.label, count: total, lastAt: max(tallies.minute) })
    .from(tallies)
    .where(and(eq(tallies.name, name), gte(tallies.minute, minuteOf(since))))
    .groupBy(tallies.label)
    .orderBy(desc(total), tallies.label)
    .limit(MAX_TOTALS);
}

export interface Volume {
  at: number;
  all: number;
  errors: number;
}

const SLICES = 48;
const ERRORS = ["error", "fatal", "5xx"];

/** Log lines or HTTP answers in equal slices of time, oldest first. The last holds `now`. */
export async function volumes(db: Database, name: "line" | "answer", sliceMs: number, now: number): Promise<Volume[]> {
  const start = now - (now % sliceMs) - (SLICES - 1) * sliceMs;
  const rows = await db
    .select({
      slice: sql<number>`floor((extract(epoch from ${tallies.minute}) * 1000 - ${start}) / ${sliceMs})::int`,
      all: total,
      errors: sql<number>`coalesce(sum(${tallies.count}) filter (where ${inArray(tallies.label, ERRORS)}), 0)::int`,
    })
    .from(tallies)
    .where(and(eq(tallies.name, name), gte(tallies.minute, new Date(start))))
    .groupBy(sql`1`);
  return Array.from({ length: SLICES }, (_, index) => {
    const { all = 0, errors = 0 } = rows.find(({ slice }) => slice === index) ?? {};
    return { at: start + index * sliceMs, all, errors };
  });
}

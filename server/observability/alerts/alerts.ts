import { and, desc, eq, isNotNull, isNull, lt } from "drizzle-orm";
import type { Database } from "@/db/client";
import { alerts } from "@/db/schema/operations";
import { type Notice, notify } from "@/server/observability/notices/notify";
import { MINUTE_MS } from "@/server/platform/durations";
import { log } from "@/server/platform/log";

export const ALERT_KINDS = [
  "stale-heartbeat",
  "http-errors",
  "fatal-error",
  "restarts",
  "guardrails",
  "unfinished-run",
  "audit-failed",
] as const;

/** Something that is wrong now. Its kind and subject say whether it is the same thing as before. */
export interface Condition extends Notice {
  kind: (typeof ALERT_KINDS)[number];
  subject: string;
}

export type Alert = typeof alerts.$inferSelect;

/** A condition that comes and goes faster than this is one alert. */
const CLEAR_AFTER_MS = 2 * MINUTE_MS;
const LISTED = 20;

/** Sends one notice when a condition begins and one when it has ended, however many processes watch. */
export async function updateAlerts(db: Database, conditions: readonly Condition[], now: number): Promise<void> {
  const at = new Date(now);
  const isFiring = isNull(alerts.clearedAt);
  for (const condition of conditions) {
    const { kind, subject, title, text, path } = condition;
    await db.transaction(async (tx) => {
      const same = and(eq(alerts.kind, kind), eq(alerts.subject, subject), isFiring);
      if ((await tx.update(alerts).set({ text, seenAt: at }).where(same)).count > 0) return;
      const raised = await tx
        .insert(alerts)
        .values({ ...condition, raisedAt: at, seenAt: at })
        .onConflictDoNothing();
      if (raised.count === 0) return;
      await notify(tx, { kind: `alert.${kind}`, title, text, path });
      log("warn", "Raised an alert", { kind, subject });
    });
  }
  await db.transaction(async (tx) => {
    const isOver = and(isFiring, lt(alerts.seenAt, new Date(now - CLEAR_AFTER_MS)));
    for (const { title, path } of await tx.update(alerts).set({ clearedAt: at }).where(isOver).returning()) {
      await notify(tx, { kind: "alert.cleared", title: `Cleared: ${title}`, text: "This is no longer so.", path });
    }
  });
}

export function firingAlerts(db: Database): Promise<Alert[]> {
  return db.select().from(alerts).where(isNull(alerts.clearedAt)).orderBy(desc(alerts.id));
}

export function clearedAlerts(db: Database): Promise<Alert[]> {
  return db.select().from(alerts).where(isNotNull(alerts.clearedAt)).orderBy(desc(alerts.id)).limit(LISTED);
}

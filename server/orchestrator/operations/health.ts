import { count, eq, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { deadLetters } from "@/db/schema/dead-letters";
import { desks } from "@/db/schema/desks";
import { incidents } from "@/db/schema/incidents";
import { type Alert, firingAlerts } from "@/server/observability/alerts/alerts";
import { auditStatus, type LogStatus } from "@/server/observability/audit/status";
import { settings } from "@/server/platform/settings";
import { type Heartbeat, heartbeats } from "./heartbeats";
import { listWorkers, type Worker } from "./workers";

export interface Health {
  at: number;
  alerts: Alert[];
  heartbeats: Heartbeat[];
  workers: Worker[];
  /** Null where no drain is set up. */
  drain: ({ log: string } & NonNullable<LogStatus["drain"]>)[] | null;
  /** By desk: those not sent again, and those not resolved. */
  deadLetters: { desk: string; count: number }[];
  incidents: { desk: string; count: number }[];
}

async function drainLags(db: Database): Promise<Health["drain"]> {
  if (!settings().drain) return null;
  return (await auditStatus(db)).logs.flatMap(({ name, drain }) => (drain ? { log: name, ...drain } : []));
}

/** The install at a glance, for the console and for Prometheus. It holds nothing that a clearance guards. */
export async function health(db: Database, now: number): Promise<Health> {
  const open = (table: typeof deadLetters | typeof incidents): Promise<Health["incidents"]> =>
    db
      .select({ desk: desks.name, count: count() })
      .from(table)
      .innerJoin(desks, eq(desks.id, table.desk))
      .where(isNull("closedAt" in table ? table.closedAt : table.resentAt))
      .groupBy(desks.name);
  return {
    at: now,
    alerts: await firingAlerts(db),
    heartbeats: await heartbeats(db, now),
    workers: await listWorkers(db),
    drain: await drainLags(db),
    deadLetters: await open(deadLetters),
    incidents: await open(incidents),
  };
}

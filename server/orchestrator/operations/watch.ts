import { eq, lt, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { isOutage } from "@/db/outage";
import { alerts, type ProcessRole, processes, tallies } from "@/db/schema/operations";
import { updateAlerts } from "@/server/observability/alerts/alerts";
import { saveTallies } from "@/server/observability/logs/tallies";
import { alongside } from "@/server/platform/alongside";
import { HOUR_MS } from "@/server/platform/durations";
import { required } from "@/server/platform/errors";
import { log } from "@/server/platform/log";
import { PROCESS_NAME } from "@/server/platform/process-name";
import { codeVersion } from "@/server/platform/version";
import { alertConditions } from "./conditions";

const ROUND_MS = 10_000;
const KEEP_TALLIES_MS = 25 * HOUR_MS;
const KEEP_HISTORY_MS = 30 * 24 * HOUR_MS;

function report(error: unknown): void {
  if (!isOutage(error)) log("error", "Monitoring failed", { error });
}

/** Saves this thread's counts while `work` runs, and when it ends. */
export function whileCounting<T>(db: Database, work: () => Promise<T>): Promise<T> {
  return alongside(work, () => saveTallies(db, Date.now()).catch(report), ROUND_MS);
}

/** Raises and clears alerts, and forgets old figures. */
export async function checkHealth(db: Database, now: number): Promise<void> {
  await saveTallies(db, now);
  await updateAlerts(db, await alertConditions(db, now), now);
  await db.delete(tallies).where(lt(tallies.minute, new Date(now - KEEP_TALLIES_MS)));
  await db.delete(alerts).where(lt(alerts.clearedAt, new Date(now - KEEP_HISTORY_MS)));
  await db.delete(processes).where(lt(processes.seenAt, new Date(now - KEEP_HISTORY_MS)));
}

/** Lists this process among the workers, and checks the install's health while `work` runs. A failure of `work` is fatal. */
export async function whileWatching<T>(db: Database, role: ProcessRole, work: () => Promise<T>): Promise<T> {
  const now = sql`now()`;
  const [row] = await db
    .insert(processes)
    .values({ name: PROCESS_NAME, role, version: codeVersion(), startedAt: now, seenAt: now })
    .returning();
  const own = eq(processes.id, required(row, "process").id);
  async function round(): Promise<void> {
    await db.update(processes).set({ seenAt: now }).where(own);
    await checkHealth(db, Date.now());
  }
  const watched = (): Promise<T> =>
    work().catch((error: unknown) => {
      log("fatal", "The process failed", { error });
      throw error;
    });
  try {
    return await alongside(watched, () => round().catch(report), ROUND_MS);
  } finally {
    await db.update(processes).set({ stoppedAt: now }).where(own).catch(report);
  }
}

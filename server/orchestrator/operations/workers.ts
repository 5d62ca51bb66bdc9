import { desc, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { processes } from "@/db/schema/operations";
import { MINUTE_MS } from "@/server/observability/logs/tallies";
import { WRITER_LOCK } from "@/server/orchestrator/channels";

/** A process reports every ten seconds. */
const LOST_AFTER_MS = MINUTE_MS;
const LISTED = 20;

type Process = typeof processes.$inferSelect;

export interface Worker extends Process {
  /** `lost` is one that went silent without stopping. */
  state: "running" | "stopped" | "lost";
  /** The desks that it writes, each with the policy that it enforces there. */
  desks: { name: string; policy: string | null }[];
}

function stateOf({ stoppedAt, seenAt }: Process, now: number): Worker["state"] {
  if (stoppedAt) return "stopped";
  return now - seenAt.getTime() > LOST_AFTER_MS ? "lost" : "running";
}

/** Those seen last come first. */
export async function listWorkers(db: Database, now: number): Promise<Worker[]> {
  const rows = await db.select().from(processes).orderBy(desc(processes.seenAt)).limit(LISTED);
  const held = await db.execute<{ process: string; name: string; policy: string | null }>(sql`
    select application_name as process, desks.name, summary->>'policyVersion' as policy
    from pg_locks join pg_stat_activity using (pid) join desks on desks.id::oid = objid
    where locktype = 'advisory' and granted and classid = ${WRITER_LOCK} and objsubid = 2
      and datname = current_database()
    order by desks.id`);
  return rows.map((row) => {
    const state = stateOf(row, now);
    const own = held.filter(({ process }) => state === "running" && process === row.name);
    return { ...row, state, desks: own.map(({ name, policy }) => ({ name, policy })) };
  });
}

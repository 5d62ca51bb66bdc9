import { desc, getTableColumns, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { processes } from "@/db/schema/operations";
import { heldLocks, writersIn } from "@/server/orchestrator/placement/roster";
import { SESSION_PREFIX } from "@/server/platform/process-name";

/** Beside all that run. */
const ENDED_LISTED = 20;

type Process = typeof processes.$inferSelect;

export interface Worker extends Process {
  /** `lost` is one that has no connection to the database, though it did not stop. */
  state: "running" | "stopped" | "lost";
  /** The desks that it writes, each with the policy that it enforces there. */
  desks: { name: string; policy: string | null }[];
}

const STATE = sql<Worker["state"]>`case
  when ${processes.stoppedAt} is not null then 'stopped'
  when ${SESSION_PREFIX} || ${processes.name} in (select application_name from pg_stat_activity) then 'running'
  else 'lost' end`;

/** Consoles too. Those that run come first, and then those seen last. */
export async function listWorkers(db: Database): Promise<Worker[]> {
  const all = () => db.select({ ...getTableColumns(processes), state: STATE }).from(processes);
  const running = await all().where(sql`${STATE} = 'running'`).orderBy(processes.id);
  const ended = await all().where(sql`${STATE} <> 'running'`).orderBy(desc(processes.seenAt)).limit(ENDED_LISTED);
  const writers = writersIn(await heldLocks(db));
  const desks = await db.execute<{ id: number; name: string; policy: string | null }>(sql`
    select id, name, summary->>'policyVersion' as policy from desks
    where id = any(${sql.param([...writers.keys()])}::int[]) order by id`);
  return [...running, ...ended].map((row) => {
    const own = desks.filter(({ id }) => writers.get(id) === SESSION_PREFIX + row.name);
    return { ...row, desks: own.map(({ name, policy }) => ({ name, policy })) };
  });
}

import type { Sql } from "postgres";
import { SESSION_PREFIX } from "@/server/platform/process-name";

export const PULSE_EVERY_MS = 2_000;
const SILENCE_SECONDS = 10;

/**
 * A frozen process keeps its sessions, and with them its locks, even in the middle of a COPY. So each process asks this
 * every few seconds. The question is its own pulse, and the answer is who has begun no query for too long.
 *
 * Postgres times this by its own clock and writes nothing for it, so it holds on a full disk, and a restart leaves no
 * stale pulse behind.
 */
async function silentPeers(sql: Sql, seconds: number): Promise<string[]> {
  const rows = await sql<{ name: string }[]>`
    select application_name as name from pg_stat_activity
    where datname = current_database() and usename = current_user and starts_with(application_name, ${SESSION_PREFIX})
    group by 1 having max(greatest(backend_start, query_start)) < now() - make_interval(secs => ${seconds})`;
  return rows.map(({ name }) => name);
}

/** Each call of the result is one pulse. It ends the sessions of frozen processes, and returns their names. */
export function pulseOn(sql: Sql, silenceSeconds = SILENCE_SECONDS): () => Promise<string[]> {
  let suspects: string[] = [];
  return async () => {
    // Silent twice in a row, since all seem silent for a moment after Postgres itself was paused.
    const before = suspects;
    suspects = [];
    suspects = await silentPeers(sql, silenceSeconds);
    const frozen = suspects.filter((name) => before.includes(name));
    for (const name of frozen) {
      await sql`
        select pg_terminate_backend(pid) from pg_stat_activity
        where datname = current_database() and usename = current_user and application_name = ${name}`;
    }
    return frozen.map((name) => name.slice(SESSION_PREFIX.length));
  };
}

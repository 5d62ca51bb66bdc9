import { expect } from "@playwright/test";
import postgres from "postgres";
import { required } from "@/server/platform/errors";

/** Lets a test see, hold and break the commits of a database's desks. Closing it opens every gate. */
export function openCommits(url: string) {
  // The gates are locks of this one session.
  const sql = postgres(url, { max: 1, max_lifetime: null, backoff: 0.1, onnotice: () => {} });

  /** Runs a statement in the middle of each of a desk's commits that goes beyond `seq`. Returns how to undo that. */
  async function duringCommits(desk: string, seq: number, statement: string) {
    const name = `"during_${desk}_${seq}"`;
    await sql.unsafe(`
      create function ${name}() returns trigger language plpgsql as $$ begin ${statement}; return new; end $$;
      create trigger ${name} after update of last_seq on desks for each row
        when (new.name = '${desk}' and new.last_seq > ${seq}) execute function ${name}()`);
    return () => sql.unsafe(`drop function ${name} cascade`);
  }

  /** Holds the desk's first commit beyond `seq` half done. `reached` gives the name of the process that is making it. */
  async function gate(desk: string, seq: number) {
    await sql`select pg_advisory_lock(${seq})`;
    await duringCommits(desk, seq, `perform pg_advisory_xact_lock_shared(${seq})`);
    const waiter = async (): Promise<string | undefined> =>
      (
        await sql`select application_name from pg_locks join pg_stat_activity using (pid)
          where locktype = 'advisory' and not granted and objsubid = 1 and objid = ${seq}`
      )[0]?.application_name;
    return {
      async reached() {
        await expect.poll(waiter, { intervals: [100] }).toBeDefined();
        return required(await waiter(), "writer");
      },
      open: () => sql`select pg_advisory_unlock(${seq})`,
    };
  }

  async function committed(desk: string) {
    return Number((await sql`select last_seq from desks where name = ${desk}`)[0]?.last_seq ?? 0);
  }

  return { duringCommits, gate, committed, close: () => sql.end({ timeout: 0 }) };
}

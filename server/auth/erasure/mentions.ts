import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { rolledUp } from "@/db/rollup";
import { auditEntries } from "@/db/schema/audit";
import { people } from "@/db/schema/people";
import { listLogs, type StoredLog } from "@/server/observability/audit/stored-log";

const STORE_EVERY_ENTRIES = 200;
const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

/** How many of a log's entries name each person. */
export function mentionsIn(db: Database, log: StoredLog): Promise<Record<string, number>> {
  return rolledUp<Record<string, number>>(db, log.size, {
    name: `log ${log.id}: people`,
    empty: {},
    step: STORE_EVERY_ENTRIES,
    async add(before, { after, through }) {
      // The `like` spares nearly every entry the regular expression.
      const rows = await db.execute<{ id: string; count: number }>(sql`
        select found[1] as id, count(distinct index)::int
        from ${auditEntries}, regexp_matches(entry, ${UUID}, 'g') as found
        where log = ${log.id} and index >= ${after} and index < ${through} and entry like '%-____-____-____-%'
          and found[1] in (select id::text from ${people})
        group by 1`);
      return { ...before, ...Object.fromEntries(rows.map(({ id, count }) => [id, (before[id] ?? 0) + count])) };
    },
  });
}

/** How many entries name a person's id, in each log that has any. */
export async function entriesNaming(db: Database, person: string): Promise<{ log: string; count: number }[]> {
  const counts = (await listLogs(db)).map(async (log) => ({
    log: log.name,
    count: (await mentionsIn(db, log))[person] ?? 0,
  }));
  return (await Promise.all(counts)).filter(({ count }) => count > 0);
}

import { and, eq, gte, lt, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { rolledUp } from "@/db/rollup";
import { auditEntries, auditLogs } from "@/db/schema/audit";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { HOST } from "./people";

const STORE_EVERY_ENTRIES = 100;

/** Places in the install's log, oldest first. */
type PeopleActs = Record<"all" | "byHost", number[]>;

/** Where the changes to people are. They are few among the sign-ins, and every page asks for the host's. */
export async function peopleActs(db: Database): Promise<PeopleActs> {
  const [log = { id: 0, size: 0 }] = await db.select().from(auditLogs).where(eq(auditLogs.name, INSTALL_LOG));
  const { index, entry } = auditEntries;
  return rolledUp<PeopleActs>(db, log.size, {
    name: `log ${log.id}: acts on people`,
    empty: { all: [], byHost: [] },
    step: STORE_EVERY_ENTRIES,
    async add({ all, byHost }, { after, through }) {
      const rows = await db
        .select({ index, actor: sql<string>`${entry}::json ->> 'actor'` })
        .from(auditEntries)
        .where(
          and(
            eq(auditEntries.log, log.id),
            gte(index, after),
            lt(index, through),
            sql`${entry}::json ->> 'kind' like 'person.%'`,
          ),
        )
        .orderBy(index);
      return {
        all: [...all, ...rows.map((row) => row.index)],
        byHost: [...byHost, ...rows.filter(({ actor }) => actor === HOST).map((row) => row.index)],
      };
    },
  });
}

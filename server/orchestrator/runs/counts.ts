import { count, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import { runs } from "@/db/schema/runs";
import { PHASES } from "@/server/agents/traders/terms";
import { required } from "@/server/platform/errors";
import type { Amount } from "@/server/trading/money";
import { GUARDRAIL, OF_ITS_DECISION, RESULT } from "./rows";

export interface RunCounts {
  /** Runs that came to a choice, whatever became of the order. */
  completed: number;
  failed: number;
  traded: number;
  /** Runs that the guardrails passed judgement on, and those in which they rejected an answer. */
  guarded: number;
  tripped: number;
  /** The sum of the costs that are known, and the runs whose cost is not. */
  dollars: Amount;
  unpriced: number;
  /** Of the newest run. */
  mind: string | null;
  lastFailure: string | null;
}

export async function runCounts(db: Database, desk: number): Promise<RunCounts> {
  const those = (condition: unknown): ReturnType<typeof count> => count(sql`case when ${condition} then 1 end`);
  const costs = PHASES.map((phase) => sql`coalesce((${runs[phase]}->>'dollars')::numeric, 0)`);
  const unknown = PHASES.map((phase) => sql`json_typeof(${runs[phase]}->'dollars') = 'null'`);
  const [counts] = await db
    .select({
      completed: those(sql`${runs.action} is not null and ${RESULT} <> 'failed'`),
      failed: those(sql`${RESULT} = 'failed'`),
      traded: those(sql`${RESULT} = 'traded'`),
      guarded: count(GUARDRAIL),
      tripped: those(sql`${GUARDRAIL} <> 'first_try'`),
      dollars: sql<Amount>`coalesce(sum(${sql.join(costs, sql` + `)}), 0)::text`,
      unpriced: those(sql.join(unknown, sql` or `)),
      mind: sql<string | null>`(array_agg(${runs.mind} order by ${runs.seq} desc))[1]`,
      lastFailure: sql<
        string | null
      >`(array_agg(${decisions.reason} order by ${runs.seq} desc) filter (where ${RESULT} = 'failed'))[1]`,
    })
    .from(runs)
    .innerJoin(decisions, OF_ITS_DECISION)
    .where(eq(runs.desk, desk));
  return required(counts, "counts");
}

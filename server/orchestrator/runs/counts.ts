import { and, count, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { within } from "@/db/rollup";
import { decisions } from "@/db/schema/decisions";
import { runs } from "@/db/schema/runs";
import { PHASES } from "@/server/agents/traders/terms";
import { asDecisionsSettle, countOf, type DeskSoFar, totalsOf } from "@/server/orchestrator/views/totals";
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

const COSTS = PHASES.map((phase) => sql`coalesce((${runs[phase]}->>'dollars')::numeric, 0)`);
const UNPRICED = PHASES.map((phase) => sql`json_typeof(${runs[phase]}->'dollars') = 'null'`);

const SUMS = {
  completed: countOf(sql`${runs.action} is not null and ${RESULT} <> 'failed'`),
  failed: countOf(sql`${RESULT} = 'failed'`),
  traded: countOf(sql`${RESULT} = 'traded'`),
  guarded: count(GUARDRAIL),
  tripped: countOf(sql`${GUARDRAIL} <> 'first_try'`),
  dollars: sql<Amount>`coalesce(sum(${sql.join(COSTS, sql` + `)}), 0)::text`,
  unpriced: countOf(sql.join(UNPRICED, sql` or `)),
};

const NO_RUNS = { completed: 0, failed: 0, traded: 0, guarded: 0, tripped: 0, dollars: "0", unpriced: 0 };

export async function runCounts(db: Database, desk: DeskSoFar): Promise<RunCounts> {
  const ofDesk = eq(runs.desk, desk.id);
  const newest = (where?: SQL): Promise<{ mind: string; reason: string | null }[]> =>
    db
      .select({ mind: runs.mind, reason: decisions.reason })
      .from(runs)
      .innerJoin(decisions, OF_ITS_DECISION)
      .where(and(ofDesk, where))
      .orderBy(desc(runs.seq))
      .limit(1);
  const [[sums = NO_RUNS], [last]] = await Promise.all([
    totalsOf(db, desk, {
      name: "runs",
      by: [],
      ...(await asDecisionsSettle(db, desk.id)),
      read: (stretch) =>
        db
          .select(SUMS)
          .from(runs)
          .innerJoin(decisions, OF_ITS_DECISION)
          .where(and(ofDesk, within(runs.seq, stretch), within(decisions.seq, stretch))),
    }),
    newest(),
  ]);
  const [failure] = sums.failed > 0 ? await newest(eq(decisions.result, "agent-failed")) : [];
  return { ...sums, mind: last?.mind ?? null, lastFailure: failure?.reason ?? null };
}

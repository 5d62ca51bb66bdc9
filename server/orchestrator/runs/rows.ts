import { and, eq, type SQL, sql } from "drizzle-orm";
import { decisions } from "@/db/schema/decisions";
import { runs } from "@/db/schema/runs";
import type { Account } from "@/server/agents/models/account";
import { GUARDRAIL_OUTCOMES, type GuardrailOutcome } from "@/server/agents/models/guardrail";
import { PHASES, type Phase } from "@/server/agents/traders/terms";
import type { Classification } from "@/server/mesh/classification";
import { formatId } from "@/server/mesh/ids";
import { type Amount, sum } from "@/server/trading/money";
import type { RunResult } from "./filters";

export const OF_ITS_DECISION = and(eq(decisions.desk, runs.desk), eq(decisions.seq, runs.seq));

export const RESULT = sql<RunResult>`case
  when ${decisions.result} is null then 'open'
  when ${decisions.result} = 'agent-failed' then 'failed'
  when ${decisions.result} in ('filled', 'partly-filled') then 'traded'
  when ${runs.action} = 'HOLD' then 'held'
  else 'stopped' end`;

const OUTCOMES = sql`array[${runs.research}->>'guardrail', ${runs.decision}->>'guardrail']`;

/** The worse of the two phases' outcomes. */
export const GUARDRAIL = sql<GuardrailOutcome | null>`case ${sql.join(
  GUARDRAIL_OUTCOMES.toReversed().map((outcome) => sql`when ${outcome} = any(${OUTCOMES}) then ${outcome}`),
  sql` `,
)} end`;

export const LISTED = {
  run: runs,
  result: RESULT,
  guardrail: GUARDRAIL,
  ending: decisions.result,
  reason: decisions.reason,
};

export function visibleTo(clearance: Classification): SQL | undefined {
  return clearance === "restricted" ? undefined : sql`not ${decisions.restricted}`;
}

type Row = typeof runs.$inferSelect;

interface Outcome {
  result: RunResult;
  guardrail: GuardrailOutcome | null;
  /** Its decision's result, and why. */
  ending: string | null;
  reason: string | null;
}

export interface RunListing extends Omit<Row, "desk" | Phase>, Outcome, Record<Phase, Account | null> {
  id: string;
  desk: string;
  /** Null where the model's price is unknown. */
  dollars: Amount | null;
  tokens: number;
  latencyMs: number;
}

export function listingOf({ run, ...outcome }: { run: Row } & Outcome, desk: string): RunListing {
  const phases = run as Record<Phase, Account | null>;
  const accounts = PHASES.flatMap((phase) => phases[phase] ?? []);
  const prices = accounts.flatMap(({ dollars }) => dollars ?? []);
  return {
    ...run,
    ...phases,
    ...outcome,
    desk,
    id: formatId(desk, run.seq),
    dollars: prices.length === accounts.length ? sum(prices).toFixed() : null,
    tokens: accounts.reduce((all, { inputTokens, outputTokens }) => all + inputTokens + outputTokens, 0),
    latencyMs: accounts.reduce((all, { latencyMs }) => all + latencyMs, 0),
  };
}

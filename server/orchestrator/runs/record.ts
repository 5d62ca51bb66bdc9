import { and, desc, eq, lt, ne, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import { runs } from "@/db/schema/runs";
import { type Account, accountOf, ModelConsulted } from "@/server/agents/models/account";
import type { Entry } from "@/server/agents/models/transcript";
import { readTranscript } from "@/server/agents/models/transcript-store";
import type { Choice, Findings, Judgement } from "@/server/agents/traders/answers";
import type { Brief } from "@/server/agents/traders/brief";
import { CandidatesFound, SourcesJudged, TradeChosen } from "@/server/agents/traders/events";
import { PHASES, type Phase } from "@/server/agents/traders/terms";
import { type Classification, clears } from "@/server/mesh/classification";
import type { DeskEvent, EventType } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { describeEvent } from "@/server/observability/graph/describe";
import { locate } from "@/server/observability/graph/locate";
import type { Description } from "@/server/observability/graph/wording/wording";
import { CountersignError, required } from "@/server/platform/errors";
import { Intent } from "@/server/transactions/outcomes";
import { PatternStarted, StepEnded, StepsBegun } from "@/server/transactions/patterns/events";
import { LISTED, listingOf, OF_ITS_DECISION, type RunListing, visibleTo } from "./rows";

export interface PhaseRecord {
  entries: Entry[];
  /** So far, if it is still under way. */
  account: Account;
  /** Whether the entries have the hash that the log holds. Null until the log has one. */
  isIntact: boolean | null;
  error: string | null;
}

export interface RunRecord {
  run: RunListing;
  brief: Brief | null;
  findings: Findings | null;
  choice: Choice | null;
  judgement: Judgement | null;
  /** Only those in which a model was asked. */
  phases: Partial<Record<Phase, PhaseRecord>>;
  /** From the intent on. */
  execution: (Description & { id: string; time: number })[];
  /** The desk's run before it, and the last that had other prompts or another model. */
  previous: string | null;
  previousVersion: string | null;
}

async function phaseRecord(
  db: Database,
  desk: number,
  events: readonly DeskEvent[],
  phase: Phase,
): Promise<PhaseRecord | undefined> {
  const begun = events.filter(StepsBegun.is).find(({ payload }) => payload.steps.includes(phase));
  if (!begun) return undefined;
  const key = `${begun.seq}/${phase}`;
  const entries = await readTranscript(db, { desk, decision: required(begun.decision, "decision"), key });
  const account = accountOf(key, entries);
  const sealed = events.filter(ModelConsulted.is).find(({ payload }) => payload.transcript === key);
  const ended = events.filter(StepEnded.is).find(({ payload }) => payload.step === phase);
  return {
    entries,
    account,
    isIntact: sealed ? sealed.payload.seal === account.seal : null,
    error: ended?.payload.error ?? null,
  };
}

/** All that is known of the run that has this id, or holds the event that has it. */
export async function runRecord(db: Database, clearance: Classification, id: string): Promise<RunRecord> {
  const { desk, store, event } = await locate(db, id);
  const newest = async (...conditions: SQL[]): Promise<RunListing | undefined> => {
    const [row] = await db
      .select(LISTED)
      .from(runs)
      .innerJoin(decisions, OF_ITS_DECISION)
      .where(and(eq(runs.desk, desk.id), visibleTo(clearance), ...conditions))
      .orderBy(desc(runs.seq))
      .limit(1);
    return row && listingOf(row, desk.name);
  };
  const run = await newest(eq(runs.seq, event.decision ?? 0));
  if (!run) throw new CountersignError("not-found", `${id} is not a trader's run.`);

  const events = (await store.inDecision(run.seq))
    .map((recorded) => recorded.event)
    .filter(({ classification, hypothetical }) => clears(clearance, classification) && !hypothetical);
  const payloadOf = <Payload>(type: EventType<Payload>): Payload | null => events.find(type.is)?.payload ?? null;
  const filedAt = events.find(Intent.is)?.seq ?? Infinity;
  const phases = await Promise.all(PHASES.map(async (phase) => [phase, await phaseRecord(db, desk.id, events, phase)]));
  return {
    run,
    brief: (payloadOf(PatternStarted)?.input ?? null) as Brief | null,
    findings: payloadOf(CandidatesFound),
    choice: payloadOf(TradeChosen),
    judgement: payloadOf(SourcesJudged),
    phases: Object.fromEntries(phases.filter(([, record]) => record)),
    execution: events
      .filter(({ seq, domain }) => seq >= filedAt && !["pattern", "usage", "trader"].includes(domain))
      .map((step) => ({ ...describeEvent(step), id: formatId(desk.name, step.seq), time: step.time }))
      .filter(({ minor }) => !minor),
    previous: (await newest(lt(runs.seq, run.seq)))?.id ?? null,
    previousVersion: (await newest(lt(runs.seq, run.seq), ne(runs.version, run.version)))?.id ?? null,
  };
}

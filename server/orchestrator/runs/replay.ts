import type { z } from "zod";
import { converse } from "@/server/agents/models/converse";
import { Transcript } from "@/server/agents/models/transcript";
import { decisionSchema, judgementSchema, researchSchema } from "@/server/agents/traders/answers";
import { PHASES, type Phase } from "@/server/agents/traders/terms";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { canonicalJson } from "@/server/platform/hash";
import type { PhaseRecord, RunRecord } from "./record";

const SCHEMAS: Record<Phase, z.ZodType> = {
  research: researchSchema,
  decision: decisionSchema,
  judge: judgementSchema,
};

const beyondTheRecord = (): Promise<never> => Promise.reject(new Error("The record ends before its answer."));

export interface ReplayedPhase {
  phase: Phase;
  /** Null if the record leads to what the log holds. */
  difference: string | null;
}

async function differenceIn(
  { entries, isIntact }: PhaseRecord,
  schema: z.ZodType,
  logged: unknown,
): Promise<string | null> {
  if (!isIntact) return "The record does not have the hash that the log holds.";
  const transcript = new Transcript(entries, { secrets: [], write: beyondTheRecord, call: beyondTheRecord });
  try {
    const conclusion = await converse({ system: "", task: "", schema }, "", transcript, new AbortController().signal);
    const output = "output" in conclusion ? conclusion.output : null;
    return canonicalJson(output) === canonicalJson(logged) ? null : "The recorded answer is not the one in the log.";
  } catch (error) {
    // A phase that ran out of time has no end on record, and none in the log.
    return logged === null ? null : messageOf(error);
  }
}

/** Runs each phase's conversation again from its record, with no model and no tool, and holds the result against the log. */
export function replayRun({ phases, findings, choice, judgement }: RunRecord): Promise<ReplayedPhase[]> {
  const logged = { research: findings, decision: choice, judge: judgement };
  const sealed = PHASES.flatMap((phase) => {
    const record = phases[phase];
    return record && record.isIntact !== null ? [{ phase, record }] : [];
  });
  if (sealed.length === 0)
    throw new CountersignError("conflict", "This run has no finished call to a model to replay.");
  return Promise.all(
    sealed.map(async ({ phase, record }) => ({
      phase,
      difference: await differenceIn(record, SCHEMAS[phase], logged[phase]),
    })),
  );
}

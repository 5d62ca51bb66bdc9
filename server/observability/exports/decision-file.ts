import { z } from "zod";
import { GateChecked } from "@/server/governance/gates/events";
import { PolicyLoaded } from "@/server/governance/gates/policy-in-force";
import type { DeskEvent } from "@/server/mesh/event";
import { parseId } from "@/server/mesh/ids";
import type { Verifier } from "@/server/observability/audit/checkpoint";
import { Broken, eventNamed, type Finding, findingIn } from "@/server/observability/audit/finding";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { portableEventSchema } from "@/server/observability/audit/portable-event";
import { openProven, provenSchema } from "@/server/observability/audit/proofs";
import { assertHashed } from "@/server/observability/audit/verify-events";
import { lookupIn } from "@/server/observability/replay/policy-sets";
import { verifyDecision } from "@/server/observability/replay/verify";
import { canonicalJson, sha256 } from "@/server/platform/hash";
import { DecisionClosed } from "@/server/transactions/decisions";
import { DECISION_FILE } from "./formats";

const decisionFileSchema = z.strictObject({
  format: z.literal(DECISION_FILE.format),
  version: z.literal(DECISION_FILE.version),
  decision: z.string(),
  /** The gate's last word, if an order was filed, and how the decision ended, if it has. */
  verdict: z.string().nullable(),
  result: z.string().nullable(),
  /** The whole causal history, in order. */
  events: z.array(portableEventSchema).min(1),
  /** The events that hold the text of each policy that the gate applied. */
  policies: z.array(portableEventSchema),
  /** Descendants through which a seal reaches an event that has no child above. */
  bridges: z.array(portableEventSchema),
  /** The desk's entries that seal all of these. */
  seals: provenSchema,
  /** The install's entry for this export. It lists the history, which is how an event that was left out shows. */
  export: provenSchema,
});

export type DecisionFile = z.infer<typeof decisionFileSchema>;

export function digestOf(events: readonly DeskEvent[]): string {
  return sha256(events.map(({ hash }) => hash).join(""));
}

export function outcomeOf(events: readonly DeskEvent[], decision: number): Pick<DecisionFile, "verdict" | "result"> {
  const own = events.filter((event) => event.decision === decision && !event.hypothetical);
  return {
    verdict: own.findLast(GateChecked.is)?.payload.verdict ?? null,
    result: own.findLast(DecisionClosed.is)?.payload.result ?? null,
  };
}

function assertSealed(file: DecisionFile, desk: string, key: Verifier): void {
  const sealed = new Set(openProven(file.seals, desk, key).flatMap(({ seals }) => seals));
  const all = [...file.events, ...file.policies, ...file.bridges].sort((a, b) => a.seq - b.seq);
  for (const event of all) assertHashed(event, event.parentHashes, canonicalJson(event.payload));
  for (const event of all.reverse()) {
    if (!sealed.has(event.hash))
      throw new Broken(
        eventNamed(event.desk, event.seq),
        "No signed entry seals it, directly or through a descendant.",
      );
    for (const parent of event.parentHashes) sealed.add(parent);
  }
}

function assertWhole({ decision, events, export: proven }: DecisionFile, key: Verifier): void {
  const present = new Set(events.map(({ seq }) => seq));
  for (const { desk, seq, causedBy } of events) {
    const missing = causedBy.find((parent) => !present.has(parent));
    if (missing) throw new Broken(eventNamed(desk, missing), `It is left out, though it caused event ${seq}.`);
  }
  const [entry] = openProven(proven, INSTALL_LOG, key);
  if (entry?.kind !== "audit.exported" || entry.of !== decision) {
    throw new Broken("the export's entry", `It does not record an export of ${decision}.`);
  }
  if (entry.digest !== digestOf(events)) {
    throw new Broken("the events", `These ${events.length} are not the ${entry.events} that were exported.`);
  }
}

/** Throws `Broken` unless the file is as it was exported, and all in it is sealed by the log. */
export function openDecisionFile(content: unknown, key: Verifier): DecisionFile {
  const { data: file, error } = decisionFileSchema.safeParse(content);
  if (error) throw new Broken(error.issues[0]?.path.join(".") || "the file", `${error.issues[0]?.message}.`);
  const { desk = "", seq = 0 } = parseId(file.decision) ?? {};
  assertSealed(file, desk, key);
  assertWhole(file, key);
  const outcome = outcomeOf(file.events, seq);
  for (const field of ["verdict", "result"] as const) {
    if (file[field] === outcome[field]) continue;
    throw new Broken(`the ${field}`, `The file says ${file[field]}, and its events say ${outcome[field]}.`);
  }
  return file;
}

export type DecisionCheck =
  | ({ ok: true; events: number; steps: string[] } & Pick<DecisionFile, "decision" | "verdict" | "result">)
  | { ok: false; intact: boolean; finding: Finding };

/** Checks with no database that a decision file is intact, and that its verdict follows from it. */
export function checkDecisionFile(content: unknown, key: Verifier): DecisionCheck {
  let file: DecisionFile;
  try {
    file = openDecisionFile(content, key);
  } catch (error) {
    return { ok: false, intact: false, finding: findingIn(error) };
  }
  const { decision, verdict, result, events } = file;
  const replay = verifyDecision(events, lookupIn((file.policies as DeskEvent[]).filter(PolicyLoaded.is)));
  if (replay.match)
    return { ok: true, decision, verdict, result, events: events.length, steps: replay.steps.map(({ step }) => step) };
  const { event, step, message } = replay.difference;
  return { ok: false, intact: true, finding: { where: `event ${event}`, problem: `${step}: ${message}` } };
}

import type { Database } from "@/db/client";
import { Viewed } from "@/server/agents/council/events";
import type { Check } from "@/server/governance/check";
import { GateChecked } from "@/server/governance/gates/events";
import type { PolicySet } from "@/server/governance/gates/policy-in-force";
import type { DeskEvent } from "@/server/mesh/event";
import { checkDraft, EventLog } from "@/server/mesh/event-log";
import type { DeskKey } from "@/server/mesh/event-store";
import { type Label, resultLabel, VERDICT_LABELS } from "@/server/observability/graph/labels";
import { type EventNode, nodeOf, type Reader } from "@/server/observability/graph/nodes";
import { CountersignError } from "@/server/platform/errors";
import type { AskedChanges, Lever } from "./changes";
import { leversOf, smallestFlip } from "./levers";
import { policySetAt, policyVersions } from "./policy-sets";
import { type Ending, type Rerun, rerun } from "./rerun";
import { wholeHistory } from "./verify-stored";

const ENDINGS: Partial<Record<Ending, Label>> = {
  ...VERDICT_LABELS,
  dissent: { label: "Dissent", tone: "warning" },
  "no-dissent": { label: "No dissent", tone: "neutral" },
  agreed: { label: "Goes on to be sized", tone: "info" },
};

function labelOf(ending: Ending): Label {
  const { label, tone } = ENDINGS[ending] ?? resultLabel(ending);
  return { label, tone };
}

export interface WhatIfOptions {
  levers: Lever[];
  /** Null unless the decision reached the gate. */
  policy: { recorded: string; versions: { version: string; time: number }[] } | null;
  ending: Label;
  flip: { lever: Lever; value: number; ending: Label } | null;
}

export interface WhatIf {
  ending: Label;
  steps: { recorded: EventNode; hypothetical: EventNode; failed: Check[] }[];
}

async function policyNamed(db: Database, desk: DeskKey, version: string | undefined): Promise<PolicySet | undefined> {
  if (version === undefined) return undefined;
  const set = await policySetAt(db, desk, version);
  if (!set) throw new CountersignError("not-found", `The desk ${desk.name} has never run under policy ${version}.`);
  return set;
}

async function recordOf(
  db: Database,
  reader: Pick<Reader, "clearance">,
  id: string,
): Promise<{ desk: DeskKey; events: DeskEvent[]; version: string | undefined }> {
  const { desk, decision, events: all } = await wholeHistory(db, reader, id, "ask what if");
  const events = all.filter((event) => event.decision === decision && !event.hypothetical);
  const version = events.find(GateChecked.is)?.payload.policyVersion;
  if (version === undefined && !events.some(Viewed.is))
    throw new CountersignError("invalid", "This reached neither a view nor the gate, so there is nothing to change.");
  return { desk, events, version };
}

/** Real events, hashed and flagged hypothetical, in a log of their own that is never stored. */
export function hypotheticalEvents({ steps }: Rerun): DeskEvent[] {
  const log = new EventLog("what-if", 0);
  const inPlaceOf = new Map<number, DeskEvent>();
  let previous: DeskEvent[] = [];
  return steps.map(({ instead, draft }) => {
    const { source, space, subject, classification, causedBy, type } = instead;
    const same = causedBy.flatMap((seq) => inPlaceOf.get(seq) ?? []);
    const parents = same.length > 0 || type === previous[0]?.type ? same : previous;
    const placement = { publisher: { id: source, space }, parents, handling: parents, decision: null, subject };
    const event = log.append(checkDraft({ ...draft, classification, hypothetical: true }), placement, instead);
    inPlaceOf.set(instead.seq, event);
    previous = [event];
    return event;
  });
}

/** What can be changed in a decision, and the smallest single change that makes it end otherwise. */
export async function whatIfOptions(
  db: Database,
  reader: Pick<Reader, "clearance">,
  id: string,
): Promise<WhatIfOptions> {
  const { desk, events, version } = await recordOf(db, reader, id);
  const policy = await policyNamed(db, desk, version);
  const { ending } = rerun(events, { policy });
  if (ending !== (events.find(GateChecked.is)?.payload.verdict ?? ending))
    throw new CountersignError("conflict", "Even unchanged, it does not come out as recorded. Verify says where.");
  const flip = smallestFlip(events, { policy });
  return {
    levers: leversOf(events),
    policy: version === undefined ? null : { recorded: version, versions: await policyVersions(db, desk) },
    ending: labelOf(ending),
    flip: flip && { ...flip, ending: labelOf(flip.ending) },
  };
}

/** It only reads. No order, trust or memory can change. */
export async function whatIf(
  db: Database,
  reader: Pick<Reader, "clearance">,
  id: string,
  changes: AskedChanges,
): Promise<WhatIf> {
  const { desk, events, version } = await recordOf(db, reader, id);
  const result = rerun(events, { ...changes, policy: await policyNamed(db, desk, changes.policy ?? version) });
  const hypothetical = hypotheticalEvents(result);
  return {
    ending: labelOf(result.ending),
    steps: result.steps.flatMap(({ instead }, index) => {
      const event = hypothetical[index];
      if (!event) return [];
      const failed = GateChecked.is(event) ? event.payload.checks.filter(({ verdict }) => verdict !== "allow") : [];
      return { recorded: nodeOf(instead, reader.clearance), hypothetical: nodeOf(event, reader.clearance), failed };
    }),
  };
}

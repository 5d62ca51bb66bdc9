import type { Database } from "@/db/client";
import { GateChecked, type Review } from "@/server/governance/gates/events";
import { parsePolicySet } from "@/server/governance/gates/policy-in-force";
import { clears } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import type { DeskKey } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import { policyInForceAt, policySetAt } from "@/server/observability/replay/policy-sets";
import { trustAt } from "@/server/observability/replay/standing-state";
import { type CheckRow, checkRows } from "./check-rows";
import { locate } from "./locate";
import { assertCleared, personsWords, type Reader } from "./nodes";

export interface EventDetail {
  event: DeskEvent;
  /** Empty unless it is the gate's verdict. */
  checks: CheckRow[];
  /** What a person wrote. Null once it is erased. */
  words: string | null | undefined;
  /** Its agent's trust as last updated before it, with the id of that update. Null for an agent that was not scored. */
  trust: { value: number; id: string } | null;
  /** The policy in force then, with the id of the event that holds its rules. */
  policy: { version: string; id: string } | null;
}

export async function checksOf(db: Database, desk: DeskKey, { checks, policyVersion }: Review): Promise<CheckRow[]> {
  const set = await policySetAt(db, desk, policyVersion);
  return checkRows(checks, set ? parsePolicySet(set) : []);
}

export async function eventDetail(db: Database, reader: Pick<Reader, "clearance">, id: string): Promise<EventDetail> {
  const located = await locate(db, id);
  const { desk, event } = located;
  assertCleared(reader, [event], "see this event");
  const [update, load] = await Promise.all([trustAt(db, located), policyInForceAt(db, desk, event.seq)]);
  const record = update && clears(reader.clearance, update.classification) && update.payload.agents[event.source];
  return {
    event,
    checks: GateChecked.is(event) ? await checksOf(db, desk, event.payload) : [],
    words: personsWords(event),
    trust: record ? { value: record.trust, id: formatId(desk.name, update.seq) } : null,
    policy: load ? { version: load.version, id: formatId(desk.name, load.seq) } : null,
  };
}

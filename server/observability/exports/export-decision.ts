import { between } from "drizzle-orm";
import type { Database } from "@/db/client";
import { events as eventRows } from "@/db/schema/events";
import { clears } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { type DeskKey, EventStore } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { Notary } from "@/server/observability/audit/notary";
import { portable } from "@/server/observability/audit/portable-event";
import { proveEntries, unlessBroken } from "@/server/observability/audit/proofs";
import type { Reader } from "@/server/observability/audit/rows";
import { spanOfEvents } from "@/server/observability/audit/seek";
import { logNamed, readEntries } from "@/server/observability/audit/stored-log";
import { parseEntry } from "@/server/observability/audit/verify-chain";
import { decisionHistory, type History } from "@/server/observability/graph/history";
import { policyLoadsFor } from "@/server/observability/replay/policy-sets";
import { CountersignError } from "@/server/platform/errors";
import { type DecisionFile, digestOf, openDecisionFile, outcomeOf } from "./decision-file";
import { DECISION_FILE } from "./formats";
import { recordExport } from "./record-export";

export async function wholeDecision(db: Database, id: string): Promise<History & { decision: number }> {
  const { decision, ...history } = await decisionHistory(db, id);
  if (decision === null) throw new CountersignError("invalid", `The event ${id} belongs to no decision.`);
  if (history.hidden === 0) return { ...history, decision };
  throw new CountersignError(
    "invalid",
    `This decision has over ${history.events.length} events, which is too many for one file.`,
  );
}

/** The entries that seal these events, and the descendants through which they do so where that is not directly. */
export async function sealingOf(
  db: Database,
  desk: DeskKey,
  events: readonly DeskEvent[],
): Promise<{ indexes: number[]; bridges: DeskEvent[] }> {
  const log = await logNamed(db, desk.name);
  const parents = new Set(events.flatMap(({ causedBy }) => causedBy));
  const indexes = new Set<number>();
  const bridges = new Set<DeskEvent>();
  for (const tip of events.filter(({ seq }) => !parents.has(seq))) {
    const { start } = await spanOfEvents(db, log, tip.seq, tip.seq);
    const [line = ""] = await readEntries(db, log.id, { start, end: start + 1 });
    const entry = parseEntry(line, `entry ${start}`);
    indexes.add(start);
    if ([entry.seals].flat().includes(tip.hash)) continue;

    const [, last] = entry.events as [number, number];
    let end = tip;
    for (const { event } of await new EventStore(db, desk).read(between(eventRows.seq, tip.seq, last))) {
      if (!event.causedBy.includes(end.seq)) continue;
      bridges.add(event);
      end = event;
    }
  }
  return { indexes: [...indexes].sort((a, b) => a - b), bridges: [...bridges] };
}

/** `id` is that of any event in the decision. A file with gaps would prove nothing, so the reader must be cleared for it all. */
export async function exportDecision(
  db: Database,
  id: string,
  reader: Pick<Reader, "id" | "clearance">,
): Promise<DecisionFile> {
  const history = await wholeDecision(db, id);
  const { desk, events } = history;
  const decision = formatId(desk.name, history.decision);
  const policies = await policyLoadsFor(db, desk, events);
  const { indexes, bridges } = await unlessBroken(desk.name, () => sealingOf(db, desk, [...events, ...policies]));
  if (![...events, ...policies, ...bridges].every(({ classification }) => clears(reader.clearance, classification))) {
    throw new CountersignError(
      "forbidden",
      "Part of this decision lies above your clearance, and a decision file is always whole.",
    );
  }

  const notary = await Notary.of(db);
  const seals = await proveEntries(db, notary, desk.name, indexes);
  const recorded = await recordExport(db, reader.id, "decision", {
    of: decision,
    events: events.length,
    digest: digestOf(events),
  });
  const file = {
    ...DECISION_FILE,
    decision,
    ...outcomeOf(events, history.decision),
    events: await portable(db, desk, events),
    policies: await portable(db, desk, policies),
    bridges: await portable(db, desk, bridges),
    seals,
    export: await proveEntries(db, notary, INSTALL_LOG, [recorded]),
  };
  return unlessBroken(desk.name, () => openDecisionFile(file, notary.key));
}

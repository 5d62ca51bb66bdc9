import type { Database } from "@/db/client";
import { Quarantined } from "@/server/governance/approvals/quarantine";
import { waitingTrades } from "@/server/governance/approvals/requests";
import { EventRefused } from "@/server/mesh/admission";
import type { DeskEvent } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { descendantsAmong, readDescendants } from "@/server/observability/graph/descendants";
import { locate } from "@/server/observability/graph/locate";
import { assertCleared, type Reader } from "@/server/observability/graph/nodes";
import { seal } from "@/server/observability/keys/seal";
import { standingLessons } from "@/server/observability/replay/standing-state";
import { CountersignError, required } from "@/server/platform/errors";
import { LessonRetracted } from "@/server/transactions/memory";
import { type Command, people } from "./commands";
import type { Desk } from "./desk";
import { sendCommand } from "./inbox";
import { deskNamed, statusOf } from "./registry";
import type { DeskStore } from "./store";

/** Asks the event's desk to quarantine it, and returns what that undid. */
export async function quarantine(
  db: Database,
  person: { id: string } & Pick<Reader, "clearance">,
  { id, reason }: { id: string; reason: string },
): Promise<{ id: string; voided: number; retracted: number }> {
  const located = await locate(db, id);
  const { desk, store, event } = located;
  assertCleared(person, [event], "quarantine this event");
  if ((await statusOf(db, await deskNamed(db, desk.name))) === "finished")
    throw new CountersignError(
      "conflict",
      `The desk ${desk.name} has finished, so its record can change nothing more.`,
    );
  const { descendants, isWhole } = await readDescendants(located);
  if (!isWhole)
    throw new CountersignError("invalid", "Too much rests on this event to follow it all. Halt the desk instead.");

  const decisionOf = new Map([event, ...descendants].map(({ seq, decision }) => [seq, decision]));
  const entries = [event, ...descendants]
    .filter(({ decision, causedBy }) => decision !== null && !causedBy.some((seq) => decisionOf.get(seq) === decision))
    .map(({ seq }) => seq);
  const command = {
    do: "quarantine",
    event: event.seq,
    entries,
    by: person.id,
    reason: seal(person.id, reason),
  } as const;
  const { first } = await sendCommand(db, desk, command);
  const recorded = (await store.bySeq([first])).map((record) => record.event).find(Quarantined.is);
  const { voids, retracts } = required(recorded, "quarantine").payload;
  return { id: formatId(desk.name, first), voided: voids.length, retracted: retracts.length };
}

/** The desk reads the decisions again itself, so that what they did after the person asked is undone too. */
export async function takeQuarantine(
  { event, entries, by, reason }: Extract<Command, { do: "quarantine" }>,
  store: DeskStore,
  desk: Pick<Desk, "state" | "take">,
): Promise<void> {
  const [bad] = await store.events([event]);
  if (!bad) throw new CountersignError("not-found", `The desk has no event ${event}.`);
  if (bad.hypothetical) throw new CountersignError("invalid", "Nothing real rests on a hypothetical event.");

  const roots = await store.events(entries);
  const history: DeskEvent[] = [];
  for (const decision of new Set(roots.flatMap((root) => root.decision ?? [])))
    history.push(...(await store.decision(decision)));
  const tainted = new Set([...roots, ...descendantsAmong(history, entries)].map(({ seq }) => seq));
  const voids = waitingTrades(desk.state).flatMap(({ ref }) => (tainted.has(ref.seq) ? ref.seq : []));
  const lessons = standingLessons(history).filter(({ seq }) => tainted.has(seq));

  const draft = Quarantined.draft({ event, by, reason, voids, retracts: lessons.map(({ seq }) => seq) });
  try {
    const [record] = desk.take({ publisher: people, drafts: [draft], causedBy: [bad], strict: true }).records;
    const cause = required(record, "quarantine").event;
    for (const lesson of lessons)
      desk.take({ publisher: people, drafts: [LessonRetracted.draft(lesson.payload)], causedBy: [lesson, cause] });
  } catch (error) {
    throw error instanceof EventRefused
      ? new CountersignError("conflict", "This event is already quarantined.")
      : error;
  }
}

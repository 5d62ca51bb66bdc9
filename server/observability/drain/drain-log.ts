import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { drainPositions } from "@/db/schema/drain";
import { type DeskKey, EventStore } from "@/server/mesh/event-store";
import type { Checkpoint } from "@/server/observability/audit/checkpoint";
import type { Notary } from "@/server/observability/audit/notary";
import { portable } from "@/server/observability/audit/portable-event";
import { readLeniently } from "@/server/observability/audit/rows";
import type { OpenLog } from "@/server/observability/audit/seek";
import { readEntries } from "@/server/observability/audit/stored-log";
import { CountersignError } from "@/server/platform/errors";
import { canonicalJson } from "@/server/platform/hash";
import { numbered, type Sink, writeOnce } from "./sink";

/** With their events, about 5 MB. */
const SEGMENT_ENTRIES = 500;

type Position = typeof drainPositions.$inferInsert;

const asLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

function diverged(name: string): CountersignError {
  return new CountersignError(
    "unavailable",
    `The drain's ${name} differs from the database, so one of them was changed.`,
  );
}

async function sealedEvents(db: Database, desk: DeskKey, entries: readonly string[]): Promise<string> {
  const seqs = entries.flatMap((line) => (readLeniently(line).events as number[] | undefined) ?? []);
  let text = "";
  for await (const page of new EventStore(db, desk).pages((seqs[0] ?? 1) - 1, seqs.at(-1) ?? 0)) {
    text += asLines(
      (
        await portable(
          db,
          desk,
          page.map(({ event }) => event),
        )
      ).map(canonicalJson),
    );
  }
  return text;
}

/**
 * Copies the next entries and their events, and returns where they end. A segment is named by its first entry, so one
 * that an interrupted run left behind is met again: it is then compared, and its length stands.
 */
async function copySegment(
  db: Database,
  sink: Sink,
  log: OpenLog,
  folder: string,
  start: number,
  limit: number,
): Promise<number> {
  const stored = await readEntries(db, log.id, { start, end: start + SEGMENT_ENTRIES });
  const name = `${folder}/entries/${numbered(start, "jsonl")}`;
  if (stored.length === 0) throw diverged(name);
  const written = (await writeOnce(sink, name, asLines(stored.slice(0, limit - start)))) ?? "";
  const entries = stored.slice(0, written.split("\n").length - 1);
  if (entries.length === 0 || written !== asLines(entries)) throw diverged(name);

  if (log.desk) {
    const events = await sealedEvents(db, log.desk, entries);
    const eventsName = `${folder}/events/${numbered(start, "jsonl")}`;
    if ((await writeOnce(sink, eventsName, events)) !== events) throw diverged(eventsName);
  }
  return start + entries.length;
}

export async function savePosition(db: Database, position: Position): Promise<void> {
  const set = { ...position, triedAt: new Date() };
  await db
    .insert(drainPositions)
    .values(set)
    .onConflictDoUpdate({ target: [drainPositions.target, drainPositions.log], set });
}

/** Another machine may have drained a later checkpoint than this one has signed. */
export function lags(saved: Pick<Position, "checkpointSize" | "problem"> | undefined, signed: Checkpoint): boolean {
  return signed.size > (saved?.checkpointSize ?? 0) || Boolean(saved?.problem);
}

/** Copies a log up to its latest checkpoint, and then that checkpoint. It stops between two segments once `goOn` says no. */
export async function drainLog(
  db: Database,
  sink: Sink,
  notary: Notary,
  log: OpenLog,
  goOn: () => boolean,
): Promise<void> {
  const place = { target: sink.address, log: log.id };
  const [saved] = await db
    .select()
    .from(drainPositions)
    .where(and(eq(drainPositions.target, place.target), eq(drainPositions.log, log.id)));
  let { size = 0, checkpointSize = 0 } = saved ?? {};
  const signed = notary.latest(log.name);
  if (!signed || !lags(saved, signed)) return;

  const folder = `${notary.branch}/logs/${log.name}`;
  const checkpointName = (of: number): string => `${folder}/checkpoints/${numbered(of, "checkpoint")}`;
  // A drain that was emptied or swapped is filled from the start, or it would have a gap.
  const witness = checkpointSize > 0 ? checkpointName(checkpointSize) : `${folder}/entries/${numbered(0, "jsonl")}`;
  if (size > 0 && (await sink.read(witness)) === null) [size, checkpointSize] = [0, 0];
  if (size === 0) await sink.create(`${notary.install}/key.vkey`, `${notary.key.vkey}\n`);

  while (size < signed.size) {
    if (!goOn()) return;
    size = await copySegment(db, sink, log, folder, size, signed.size);
    await savePosition(db, { ...place, size, checkpointSize, problem: null });
  }
  const name = checkpointName(signed.size);
  if ((await writeOnce(sink, name, signed.note)) !== signed.note) throw diverged(name);
  await savePosition(db, { ...place, size, checkpointSize: signed.size, problem: null });
}

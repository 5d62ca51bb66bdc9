import { z } from "zod";
import type { Database } from "@/db/client";
import { CLASSIFICATIONS } from "@/server/mesh/classification";
import { type DeskEvent, KINDS } from "@/server/mesh/event";
import type { DeskKey } from "@/server/mesh/event-store";
import { eventHashes } from "./stored-log";

/** An event as files hold it. With its parents' hashes, its own can be checked with nothing else at hand. */
export const portableEventSchema = z.strictObject({
  desk: z.string(),
  seq: z.int(),
  decision: z.int().nullable(),
  subject: z.string().nullable(),
  space: z.string(),
  type: z.string(),
  kind: z.enum(KINDS),
  domain: z.string(),
  tags: z.array(z.string()).readonly(),
  source: z.string(),
  confidence: z.number().nullable(),
  classification: z.enum(CLASSIFICATIONS),
  hypothetical: z.boolean(),
  time: z.number(),
  recordedAt: z.number(),
  causedBy: z.array(z.int()).readonly(),
  parentHashes: z.array(z.string()),
  payload: z.unknown(),
  hash: z.string(),
});

export type PortableEvent = DeskEvent & { parentHashes: string[] };

export async function portable(db: Database, desk: DeskKey, events: readonly DeskEvent[]): Promise<PortableEvent[]> {
  const hashes = new Map(events.map(({ seq, hash }) => [seq, hash]));
  const others = new Set(events.flatMap(({ causedBy }) => causedBy.filter((parent) => !hashes.has(parent))));
  for (const [seq, hash] of await eventHashes(db, desk.id, [...others])) hashes.set(seq, hash);
  return events.map((event) => ({ ...event, parentHashes: event.causedBy.map((parent) => hashes.get(parent) ?? "") }));
}

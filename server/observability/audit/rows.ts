import type { Database } from "@/db/client";
import { clears } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { EventStore } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import { actorsOf, describeEvent } from "@/server/observability/graph/describe";
import type { Reader as GraphReader } from "@/server/observability/graph/nodes";
import { formatLabel } from "@/server/platform/figures";
import { leafHash } from "./chain";
import type { OpenLog } from "./seek";
import type { Entry } from "./verify-chain";

/** Whoever reads the log. `id` is a person's, or `host`. */
export interface Reader extends GraphReader {
  id: string;
}

/** An entry in words. */
export interface EntryRow {
  index: number;
  /** Wall time, then the desk's, both in ISO 8601. */
  recordedAt: string | null;
  deskTime: string | null;
  kind: string;
  actor: string;
  decision: string | null;
  /** The event that it names, or the first of those that it covers. */
  event: string | null;
  subject: string | null;
  title: string;
  detail: string;
  /** The event lies above the reader's clearance. */
  withheld: boolean;
  hash: string;
}

export interface StoredEntry {
  index: number;
  entry: string;
}

/** A damaged entry must still show in a list. */
export function readLeniently(line: string): Partial<Entry> {
  try {
    return { ...(JSON.parse(line) as Entry) };
  } catch {
    return { kind: "unreadable" };
  }
}

const UNSAID = /^(at|kind|actor|log|index|prev|digest|sealed.*)$/;

function scalarsOf(value: unknown): string[] {
  return [value]
    .flat()
    .flatMap((one) => (one === null || one === undefined || typeof one === "object" ? [] : String(one)));
}

function factsOf(entry: Partial<Entry>): [string, string[]][] {
  const facts = Object.entries(entry).map(([field, value]): [string, string[]] => [field, scalarsOf(value)]);
  return facts.filter(([field, values]) => !UNSAID.test(field) && values.length > 0);
}

function firstEventOf({ event, events }: Partial<Entry>): number[] {
  const seq: unknown = Array.isArray(events) ? events[0] : event;
  return Number.isSafeInteger(seq) ? [seq as number] : [];
}

type Words = Pick<EntryRow, "title" | "detail">;

function actWords(entry: Partial<Entry>, names: Record<string, string>): Words {
  const said = factsOf(entry).map(([field, values]) => {
    const label = formatLabel(field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`));
    return values[0] === "true" ? label : `${label}: ${values.map((value) => names[value] ?? value).join(", ")}`;
  });
  return { title: formatLabel(String(entry.kind)), detail: said.join(" · ") };
}

function eventWords(event: DeskEvent | undefined, names: Record<string, string>): Words {
  if (!event) return { title: "Its event is missing", detail: "" };
  const { title, summary } = describeEvent(event, names);
  return { title, detail: summary };
}

const WITHHELD: Words = { title: "Withheld: above your clearance", detail: "" };

export async function describeEntries(
  db: Database,
  { desk }: OpenLog,
  stored: readonly StoredEntry[],
  reader: Reader,
): Promise<EntryRow[]> {
  const entries = stored.map(({ entry }) => readLeniently(entry));
  const records = desk ? await new EventStore(db, desk).bySeq(entries.flatMap(firstEventOf)) : [];
  const events = new Map(records.map(({ event }) => [event.seq, event]));
  const mentioned = desk
    ? records.flatMap(({ event }) => actorsOf(event))
    : entries.flatMap(factsOf).flatMap(([, values]) => values);
  const known = await reader.namesOf([...entries.flatMap(({ actor }) => scalarsOf(actor)), ...mentioned]);
  const names = Object.fromEntries(Object.entries(known).map(([id, name]) => [id, name ?? "Erased person"]));

  return stored.map(({ index, entry: line }, place) => {
    const entry = entries[place] ?? {};
    const event = events.get(firstEventOf(entry)[0] ?? 0);
    const withheld = event !== undefined && !clears(reader.clearance, event.classification);
    return {
      index,
      recordedAt: new Date(entry.at ?? "").toJSON(),
      deskTime: event ? new Date(event.time).toJSON() : null,
      kind: String(entry.kind),
      actor: scalarsOf(entry.actor ?? event?.source)
        .map((actor) => names[actor] ?? actor)
        .join(" and "),
      decision: desk && typeof entry.decision === "number" ? formatId(desk.name, entry.decision) : null,
      event: event ? formatId(event.desk, event.seq) : null,
      subject: withheld ? null : (event?.subject ?? null),
      ...(withheld ? WITHHELD : desk ? eventWords(event, names) : actWords(entry, names)),
      withheld,
      hash: leafHash(line),
    };
  });
}

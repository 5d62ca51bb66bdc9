export type TallyName = "line" | "error" | "answer" | "desk-restart" | "audit-failure";

interface Tally {
  name: TallyName;
  label: string;
  count: number;
}

/** Past this many labels between two saves, new ones share one. */
const MAX_LABELS = 50;
const MAX_LABEL_LENGTH = 200;

// Next.js loads its own copy of this module, and both must count in one place.
const shared = globalThis as { countersignTallies?: Map<string, Tally> };

/** Counts an occurrence in this thread's memory. */
export function tally(name: TallyName, wanted: string, count = 1): void {
  shared.countersignTallies ??= new Map();
  const counts = shared.countersignTallies;
  const clipped = wanted.slice(0, MAX_LABEL_LENGTH).replaceAll("\0", "");
  const isFull = name === "error" && counts.size >= MAX_LABELS && !counts.has(`${name} ${clipped}`);
  const label = isFull ? "Other errors" : clipped;
  const key = `${name} ${label}`;
  counts.set(key, { name, label, count: count + (counts.get(key)?.count ?? 0) });
}

/** What this thread has counted since the last call. */
export function takeTallies(): Tally[] {
  const taken = [...(shared.countersignTallies?.values() ?? [])];
  shared.countersignTallies?.clear();
  return taken;
}

import { Quarantined } from "@/server/governance/approvals/quarantine";
import { PersonAnswered } from "@/server/governance/approvals/requests";
import { type Classification, clears, highest } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { unseal } from "@/server/observability/keys/seal";
import { CountersignError } from "@/server/platform/errors";
import { actorsOf, describeEvent } from "./describe";
import type { Description } from "./wording/wording";

/** Whoever is looking. */
export interface Reader {
  clearance: Classification;
  /** The names of the people among these ids. An erased person's is null. */
  namesOf(ids: string[]): Promise<Record<string, string | null>>;
}

/** An event's place and its words, without its payload. */
export interface EventNode extends Description {
  id: string;
  seq: number;
  causedBy: readonly number[];
  /** On the desk's clock. */
  time: number;
  hypothetical: boolean;
  /** Why some of it cannot be shown: it is above the reader's clearance, or its person's key is destroyed. */
  placeholder: "restricted" | "erased" | null;
  /** These three are null if it is restricted. */
  type: string | null;
  agent: string | null;
  confidence: number | null;
}

interface Names {
  readable: Record<string, string>;
  erased: Set<string>;
}

export async function namesIn(events: readonly DeskEvent[], reader: Reader): Promise<Names> {
  const actors = [...new Set(events.flatMap(actorsOf))];
  const names = Object.entries(actors.length > 0 ? await reader.namesOf(actors) : {});
  return {
    readable: Object.fromEntries(names.map(([id, name]) => [id, name ?? "an erased person"])),
    erased: new Set(names.flatMap(([id, name]) => (name === null ? id : []))),
  };
}

export function nodeOf(event: DeskEvent, clearance: Classification, names?: Names): EventNode {
  const { desk, seq, causedBy, time, hypothetical, type, source, confidence, classification } = event;
  const place = { id: formatId(desk, seq), seq, causedBy, time, hypothetical };
  const words = describeEvent(event, names?.readable);
  if (!clears(clearance, classification)) {
    return {
      ...place,
      stage: words.stage,
      title: "Restricted",
      summary: `Needs ${classification} clearance`,
      tone: "neutral",
      minor: false,
      placeholder: "restricted",
      type: null,
      agent: null,
      confidence: null,
    };
  }
  const isErased = actorsOf(event).some((actor) => names?.erased.has(actor));
  return { ...place, ...words, placeholder: isErased ? "erased" : null, type, agent: source, confidence };
}

/** What a person wrote with an act: undefined if nothing, and null once it is erased. */
export function personsWords(event: DeskEvent): string | null | undefined {
  if (!PersonAnswered.is(event) && !Quarantined.is(event)) return undefined;
  const { by, reason } = event.payload;
  return reason === undefined ? undefined : unseal(by, reason);
}

/** For work whose result would give away what it was worked out from. */
export function assertCleared(reader: Pick<Reader, "clearance">, events: readonly DeskEvent[], to: string): void {
  const needed = events.reduce<Classification>((most, event) => highest(most, event.classification), "public");
  if (!clears(reader.clearance, needed))
    throw new CountersignError("forbidden", `To ${to} you need ${needed} clearance.`);
}

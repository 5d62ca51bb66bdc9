import type { DeskEvent, Kind } from "@/server/mesh/event";
import { formatLabel } from "@/server/platform/figures";
import type { Stage } from "./labels";
import { ARENA } from "./wording/arena";
import { AUTONOMY } from "./wording/autonomy";
import { COUNCIL } from "./wording/council";
import { DESK } from "./wording/desk";
import { EXECUTION } from "./wording/execution";
import { GOVERNANCE } from "./wording/governance";
import { LEARNING } from "./wording/learning";
import { MARKET } from "./wording/market";
import { OUTSIDE } from "./wording/outside";
import { PATTERNS } from "./wording/patterns";
import { SWARM } from "./wording/swarm";
import { TRADERS } from "./wording/traders";
import type { Description, NameOf } from "./wording/wording";

/** A new type of event is one entry in one of these. */
export const WORDINGS = new Map([
  ...MARKET,
  ...COUNCIL,
  ...GOVERNANCE,
  ...AUTONOMY,
  ...LEARNING,
  ...EXECUTION,
  ...DESK,
  ...PATTERNS,
  ...OUTSIDE,
  ...TRADERS,
  ...ARENA,
  ...SWARM,
]);

const STAGE_OF_KIND: Record<Kind, Stage> = {
  perception: "desk",
  inference: "research",
  hypothesis: "views",
  proposal: "vote",
  decision: "desk",
  action: "desk",
};

const NOT_PEOPLE: Record<string, string> = { host: "the host", rule: "a rule", "stand-in": "the stand-in" };

/** `names` holds people's names by id. Someone who is not in it is "a person". */
export function naming(names: Readonly<Record<string, string>>): NameOf {
  return (actor) => NOT_PEOPLE[actor] ?? names[actor] ?? "a person";
}

/** An event in plain words. It does not check clearance, and never shows what a person wrote, which is sealed. */
export function describeEvent(event: DeskEvent, names: Readonly<Record<string, string>> = {}): Description {
  return (
    WORDINGS.get(event.type)?.(event, naming(names)) ?? {
      stage: STAGE_OF_KIND[event.kind],
      title: formatLabel(event.type),
      summary: "",
      tone: "neutral",
      minor: false,
    }
  );
}

/** The people, or stand-ins, in whose name an event was recorded. */
export function actorsOf({ payload }: DeskEvent): string[] {
  const by = (payload as { by?: unknown } | null)?.by;
  return [by].flat().filter((actor) => typeof actor === "string");
}
